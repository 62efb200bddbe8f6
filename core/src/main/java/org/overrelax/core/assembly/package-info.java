/** Turns a job's inputs into an operator, and its unknowns into a solution. */
@NullMarked
package org.overrelax.core.assembly;

import org.jspecify.annotations.NullMarked;
