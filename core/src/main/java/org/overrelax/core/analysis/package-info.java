/** Engineering figures that take one or more solves. */
@NullMarked
package org.overrelax.core.analysis;

import org.jspecify.annotations.NullMarked;
