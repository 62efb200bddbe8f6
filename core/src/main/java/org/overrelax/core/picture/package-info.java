/** A solution and its convergence, drawn. */
@NullMarked
package org.overrelax.core.picture;

import org.jspecify.annotations.NullMarked;
