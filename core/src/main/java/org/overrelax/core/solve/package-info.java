/** Runs one part of a job, from its inputs to its share of the solution. */
@NullMarked
package org.overrelax.core.solve;

import org.jspecify.annotations.NullMarked;
