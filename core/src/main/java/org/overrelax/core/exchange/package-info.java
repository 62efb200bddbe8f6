/** How the parts of a job trade planes and combine numbers. */
@NullMarked
package org.overrelax.core.exchange;

import org.jspecify.annotations.NullMarked;
