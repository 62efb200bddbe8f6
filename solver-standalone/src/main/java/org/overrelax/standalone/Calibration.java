package org.overrelax.standalone;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;

/** Measures a crew's speed on a small Poisson problem. */
final class Calibration {
  private static final int ROW = 512;
  private static final int ROWS_PER_THREAD = 256;
  private static final int SWEEPS = 32;
  private static final Duration BUDGET = Duration.ofMillis(800);

  private Calibration() {}

  /** The best of many short runs: the others were slowed by the compiler or by passing load. */
  static double speedOf(Crew crew) {
    Problem problem = poisson(ROWS_PER_THREAD * crew.resources().threads());
    Options sweeps =
        Options.of(Method.SOR).withOmega(1.9).withMaxIterations(SWEEPS).withTolerance(0);
    Job job = Job.of(problem, sweeps);
    var attempt =
        new Crew.Attempt(
            job, new Alone(job.planes()), job.inputs(problem), Optional.empty(), Monitor.NONE);
    double best = Double.POSITIVE_INFINITY;
    long start = System.nanoTime();
    do {
      try (Crew.Solved solved = crew.solve(attempt)) {
        best = Math.min(best, solved.timing().solve());
      }
    } while (System.nanoTime() - start < BUDGET.toNanos());
    return job.grid().cellCount() * SWEEPS / best;
  }

  private static Problem poisson(int rows) {
    Field zero = new Field.Constant(0);
    Field one = new Field.Constant(1);
    return new Problem(
        new Grid(List.of(Axis.uniform(0, ROW, 1), Axis.uniform(0, rows, 1)), false),
        List.of(one),
        zero,
        one,
        new Field.Constant(Double.NaN),
        Map.of(Face.of(0, false), new Side.Value(zero)),
        List.of(),
        zero,
        Optional.empty());
  }
}
