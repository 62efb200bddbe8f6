package org.overrelax.core.method;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.overrelax.core.assembly.Equations;
import org.overrelax.core.job.Status;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Pipeline;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Stage;
import org.overrelax.core.level.Stage.Read;
import org.overrelax.core.level.Survey;
import org.overrelax.core.level.Survey.Findings;
import org.overrelax.core.level.Sweep;
import org.overrelax.core.level.Values;

/** Classic red-black successive over-relaxation. */
public final class Sor implements Iteration {
  /** The most sweeps between two convergence checks. */
  public static final int CHECK_INTERVAL = 64;

  private final Equations equations;
  private final Level level;
  private final Course course;
  private final Pace pace;
  private final Pipeline pipeline;
  private final Survey survey;
  private final Stage check;

  public Sor(Equations equations, Course course) {
    this.equations = equations;
    this.course = course;
    level = equations.level;
    pace = new Pace(course.options.omega());
    pipeline = new Pipeline(level);
    survey = new Survey(level);
    check = check(equations.x, equations.b);
    course.restore(pace.state, List.of(equations.x));
  }

  @Override
  public Status run() {
    while (true) {
      pipeline.then(check).flush();
      Findings found = survey.combine(pace.errorPerResidual(), course.wantsCheckpoint());
      if (found.flagged()) {
        course.save(pace.state, List.of(equations.x));
      }
      double scaledResidual = found.residual() / pace.errorPerResidual();
      pace.observe(course.iteration, found.zr());
      double error = error(scaledResidual, found);
      Optional<Status> verdict = course.judge(error, found, patience(scaledResidual, found));
      if (verdict.isPresent()) {
        return verdict.get();
      }
      if (scaledResidual > noise(found)) {
        pace.adapt(course.iteration);
      }
      int sweeps = Math.min(sweepsToNextCheck(error, found), course.iterationsLeft());
      List<Stage> sweep = Sweep.forward(level, equations.x, equations.b, pace.omega());
      for (int i = 0; i < sweeps; i++) {
        pipeline.then(sweep);
      }
      course.iteration += sweeps;
    }
  }

  @Override
  public double omega() {
    return pace.omega();
  }

  /** Surveys z = r / diagonal, with p = 1 to sum r. */
  private Stage check(Values x, Values b) {
    double[] plane = new double[level.shape.elements()];
    Arrays.fill(plane, 1);
    long ones = level.context.memory().allocate(8L * plane.length);
    Native.write(plane, plane.length, ones);
    return new Stage(
        1,
        null,
        List.of(Read.within(1, x), Read.within(0, b)),
        (index, from, to, worker) -> {
          long r = level.scratch(worker, 0);
          long z = level.scratch(worker, 1);
          level.residual(index, from, to, x, b, r);
          level.scaledResidual(index, from, to, x, b, z);
          survey.add(index, from, to, z, ones, r, r, x.at(index));
        });
  }

  /**
   * The largest of three estimates. The first adds up the changes still to come at the observed
   * rate. The others catch an error too slow to have shown in that rate: one behind a poor
   * conductor, whose residual is smaller by the contrast, and one that only weak anchors pull on,
   * which is at least the net inflow over their sum.
   */
  private double error(double scaledResidual, Findings found) {
    if (scaledResidual == 0) {
      return 0;
    }
    double toCome = scaledResidual * pace.errorPerResidual();
    double hidden = scaledResidual * equations.overview.contrast();
    double adrift = equations.anchors > 0 ? Math.abs(found.pr()) / equations.anchors : 0;
    return Math.max(toCome, Math.max(hidden, adrift));
  }

  /** The scaled residual that rounding alone keeps up. */
  private double noise(Findings found) {
    return 8 * Course.grain(found) / Math.sqrt(2 - pace.omega());
  }

  /** Long enough for a winding path or a timid ω, but short once only rounding is left. */
  private double patience(double scaledResidual, Findings found) {
    double omega = pace.omega();
    if (scaledResidual <= noise(found)) {
      return Math.min(10 / (2 - omega), 1000) + CHECK_INTERVAL;
    }
    Shape shape = level.shape;
    double span = shape.width() + shape.rows() + shape.planes();
    return 2000 + 100 * span + span * span * (2 - omega) / omega;
  }

  private int sweepsToNextCheck(double error, Findings found) {
    if (course.options.tolerance() == 0 && course.options.omega().isPresent()) {
      return CHECK_INTERVAL;
    }
    int usual = Math.clamp(course.iteration / Pace.D, 2, CHECK_INTERVAL);
    double needed = pace.sweepsToShrink(error / course.goal(found));
    return needed < usual ? Math.max((int) needed + 1, (usual + 3) / 4) : usual;
  }
}
