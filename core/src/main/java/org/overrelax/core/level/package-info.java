/** A part's slab of one grid: its operator, its values, and the passes over them. */
@NullMarked
package org.overrelax.core.level;

import org.jspecify.annotations.NullMarked;
