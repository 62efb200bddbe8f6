/** Solving in this process. */
@NullMarked
package org.overrelax.core.local;

import org.jspecify.annotations.NullMarked;
