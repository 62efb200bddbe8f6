package org.overrelax.standalone;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Arrays;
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

/** Small jobs that get a crew's code compiled, and then measure its speed. */
final class Calibration {
  private static final int SWEEPS = 32;

  private static final Duration MEASURING = Duration.ofMillis(300);
  private static final Duration GLANCE = Duration.ofMillis(50);
  private static final Field ZERO = new Field.Constant(0);
  private static final Field ONE = new Field.Constant(1);

  private static final double[] MATERIALS = {1, 1, 0, 1, 1000, 1, 1};

  /** Blocks of three materials, one of them inactive, so that the irregular paths run too. */
  private static final Field PATCHY =
      (box, into) ->
          Arrays.setAll(
              into,
              i ->
                  MATERIALS[
                      (box.z() / 3 + i / box.nx() / 5 * 3 + i % box.nx() / 7) % MATERIALS.length]);

  private Calibration() {}

  /**
   * Runs both methods for half of the time allowed, then lets the compiler catch up. Otherwise it
   * would share the processors with the measurements, and with the first job.
   */
  static void warm(Crew crew, Duration allowed) {
    var clock = Stopwatch.createStarted();
    int planes = 24 * crew.resources().threads();
    for (int run = 0; clock.elapsed().compareTo(allowed.dividedBy(2)) < 0; run++) {
      Options options =
          Options.of(run % 3 == 2 ? Method.SOR : Method.MULTIGRID).withMaxIterations(8);
      var _ = seconds(crew, poisson(run % 2 == 0 ? ONE : PATCHY, 64, 48, planes), options);
    }
    Duration used;
    do {
      used = processorTime();
      Uninterruptibles.sleepUninterruptibly(allowed.isZero() ? allowed : GLANCE);
    } while (!processorTime().equals(used) && clock.elapsed().compareTo(allowed) < 0);
  }

  /**
   * The best of several short runs: the others were slowed by passing load. They start with one
   * sweep, so that a cold or slow crew is not kept long.
   */
  static double speedOf(Crew crew) {
    Problem problem = poisson(ONE, 512, 256 * crew.resources().threads());
    Options options = Options.of(Method.SOR).withOmega(1.9);
    double best = 0;
    var clock = Stopwatch.createStarted();
    for (int sweeps = 1;
        best == 0 || clock.elapsed().compareTo(MEASURING) < 0;
        sweeps = Math.min(2 * sweeps, SWEEPS)) {
      double seconds = seconds(crew, problem, options.withMaxIterations(sweeps).withTolerance(0));
      best = Math.max(best, (double) problem.grid().cellCount() * sweeps / seconds);
    }
    return best;
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private static double seconds(Crew crew, Problem problem, Options options) {
    Job job = Job.of(problem, options);
    var attempt =
        new Crew.Attempt(
            job, new Alone(job.planes()), job.inputs(problem), Optional.empty(), Monitor.NONE);
    try (Crew.Solved solved = crew.solve(attempt)) {
      return solved.timing().solve();
    }
  }

  private static Problem poisson(Field k, int... cells) {
    return new Problem(
        new Grid(Arrays.stream(cells).mapToObj(n -> Axis.uniform(0, n, 1)).toList(), false),
        List.of(k),
        ZERO,
        k.equals(ONE) ? ONE : ZERO,
        new Field.Constant(Double.NaN),
        Map.of(Face.X_MIN, new Side.Value(ZERO), Face.X_MAX, new Side.Value(ONE)),
        List.of(),
        ZERO,
        Optional.empty());
  }
}
