package org.overrelax.core.method;

import java.util.Arrays;
import java.util.List;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Pipeline;
import org.overrelax.core.level.Stage;
import org.overrelax.core.level.Stage.Read;
import org.overrelax.core.level.Survey;
import org.overrelax.core.level.Survey.Findings;
import org.overrelax.core.level.Sweep;
import org.overrelax.core.level.Values;

/** The steps of plain SOR on A x = b. They wait for the next check, and cross memory with it. */
final class Relaxation {
  private final Level level;
  private final Values x;
  private final Values b;
  private final Pipeline pipeline;
  private final Survey survey;
  private final long ones;

  Relaxation(Level level, Values x, Values b) {
    this.level = level;
    this.x = x;
    this.b = b;
    pipeline = new Pipeline(level);
    survey = new Survey(level);
    double[] plane = new double[level.shape.elements()];
    Arrays.fill(plane, 1);
    ones = level.context.memory().allocate(8L * plane.length);
    Native.write(plane, plane.length, ones);
  }

  void startFromOnes() {
    pipeline.then(
        new Stage(
            0,
            x,
            List.of(),
            (plane, from, to, _) -> level.combine(from, to, x.at(plane), 1, ones, 0, ones)));
  }

  void sweep(int sweeps, double omega) {
    List<Stage> sweep = Sweep.forward(level, x, b, omega);
    for (int i = 0; i < sweeps; i++) {
      pipeline.then(sweep);
    }
  }

  /** Surveys z = r / diagonal, with p = 1 to sum r. Takes a round. */
  Findings check(double scale, boolean flag) {
    pipeline
        .then(new Stage(1, null, List.of(Read.within(1, x), Read.within(0, b)), this::survey))
        .flush();
    return survey.combine(scale, flag);
  }

  private void survey(int plane, int from, int to, int worker) {
    long r = level.scratch(worker, 0);
    long z = level.scratch(worker, 1);
    level.residual(plane, from, to, x, b, r);
    level.scaledResidual(plane, from, to, x, b, z);
    survey.add(plane, from, to, z, ones, r, r, x.at(plane));
  }
}
