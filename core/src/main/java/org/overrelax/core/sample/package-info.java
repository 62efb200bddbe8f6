/** What follows from a solution between its cells' centres: surface values and flows. */
@NullMarked
package org.overrelax.core.sample;

import org.jspecify.annotations.NullMarked;
