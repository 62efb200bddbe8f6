/** Benchmarks of a coordinator and its solvers, as real processes on loopback. */
@NullMarked
package org.overrelax.bench.fleet;

import org.jspecify.annotations.NullMarked;
