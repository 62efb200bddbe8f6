/** Named parts of a grid, and the fields that they paint. */
@NullMarked
package org.overrelax.core.region;

import org.jspecify.annotations.NullMarked;
