/** Deals a job's planes among unequal solvers or ranks. */
@NullMarked
package org.overrelax.core.balance;

import org.jspecify.annotations.NullMarked;
