/** The multigrid cycle, and the aggregation that builds its levels. */
@NullMarked
package org.overrelax.core.multigrid;

import org.jspecify.annotations.NullMarked;
