package org.overrelax.core.method;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.Optional;
import org.overrelax.core.assembly.Equations;
import org.overrelax.core.assembly.Gap;
import org.overrelax.core.job.Status;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Survey.Findings;

/**
 * Classic red-black successive over-relaxation.
 *
 * <p>Its error is the larger of two estimates. The visible one follows from how the residual has
 * behaved. The hidden one is the most that the same residual could hide in the problem's slowest
 * error, such as that of a conductor floating in an insulator, which may not have shown yet.
 */
public final class Sor implements Iteration {
  /** The sweeps between two checks of a long run on the largest grids. */
  public static final int CHECK_INTERVAL = 64;

  /** Smaller grids go longer, up to this many updates of cells: a second or two. */
  private static final long UPDATES_PER_CHECK = 1L << 32;

  /** The hidden estimate takes the worst case twice over, so it counts for this share. */
  private static final double DISCOUNT = 0.1;

  /** A gap below this is lost in rounding. */
  private static final double LEAST_GAP = 1e-17;

  private final Equations equations;
  private final Level level;
  private final Course course;
  private final Relaxation relaxation;
  private final Pace pace;
  private final Gap gap;
  private final int longestStride;

  /** The gap that a trial found, or 0 before any. */
  private double measuredGap;

  public Sor(Equations equations, Course course) {
    this.equations = equations;
    this.course = course;
    level = equations.level;
    relaxation = new Relaxation(level, equations.x, equations.b);
    pace = new Pace(course.options.omega().orElse(1), course.options.omega().isEmpty());
    gap = Gap.of(equations);
    longestStride =
        Math.clamp(UPDATES_PER_CHECK / level.shape.cells(), CHECK_INTERVAL, 4 * CHECK_INTERVAL);
    double[] scalars = scalars();
    course.restore(scalars, List.of(equations.x));
    System.arraycopy(scalars, 0, pace.state, 0, pace.state.length);
    measuredGap = scalars[pace.state.length];
  }

  @Override
  public Status run() {
    while (true) {
      double scale = errorPerStep();
      Findings found = relaxation.check(scale, course.wantsCheckpoint());
      if (found.flagged()) {
        course.save(scalars(), List.of(equations.x));
      }
      double step = found.residual() / scale;
      double steadied = pace.steadied(course.iteration, step);
      boolean isNoise = step <= noise(found);
      if (!isNoise) {
        pace.observe(course.iteration, found.zr());
      }
      double error = step == 0 ? 0 : error(steadied, found);
      double patience = isNoise ? Math.min(10 * pace.lifetime(), 1000) + longestStride : patience();
      Optional<Status> verdict = course.judge(error, found, patience);
      if (verdict.isPresent()) {
        return verdict.get();
      }
      int sweeps = Math.min(sweepsToNextCheck(error, found), course.iterationsLeft());
      relaxation.sweep(sweeps, pace.omega());
      course.iteration += sweeps;
    }
  }

  @Override
  public double omega() {
    return pace.omega();
  }

  private double[] scalars() {
    return Doubles.concat(pace.state, new double[] {measuredGap});
  }

  /** The sum of all the changes to come, if a Gauss-Seidel step would now change x by 1. */
  private double errorPerStep() {
    return pace.omega() / (1 - pace.rate());
  }

  /** Takes the largest residual over its diagonal. */
  private double error(double step, Findings found) {
    double adrift = equations.anchors > 0 ? Math.abs(found.pr()) / equations.anchors : 0;
    double visible = Math.max(step * errorPerStep(), adrift);
    double goal = course.goal(found);
    if (measuredGap == 0 && gap.isMeasurable()) {
      if (gap.isRough() || hidden(noise(found), found) > goal) {
        if (!(visible <= goal)) {
          return visible;
        }
        measuredGap = trial();
      }
    }
    return Math.max(visible, hidden(step, found));
  }

  /** Over-relaxation builds up a slow error's step over a lifetime, unless rounding loses it. */
  private double hidden(double step, Findings found) {
    double builtUp = Math.min(pace.lifetime(), course.iteration + 1);
    double unaided = Math.max(step / builtUp, Math.min(step, Course.grain(found)));
    return DISCOUNT * unaided / (measuredGap > 0 ? measuredGap : gap.least());
  }

  /**
   * Measures the gap by relaxing an error of 1 in every cell, with no sources. The slowest error
   * has one sign, so this holds all of it, wherever it lies.
   */
  private double trial() {
    var errors = new Relaxation(level, level.values(), level.values());
    var own = new Pace(course.options.omega().isEmpty() ? pace.omega() : 1, true);
    errors.startFromOnes();
    int sweeps = 0;
    double left = 1;
    while (left > 0.25 && sweeps < patience()) {
      int more = Math.min(own.sweepsToLearn(sweeps), longestStride);
      errors.sweep(more, own.omega());
      sweeps += more;
      Findings found = errors.check(0, false);
      left = Math.max(found.mostX(), -found.leastX());
      own.observe(sweeps, found.zr());
      course.repeatProgress();
    }
    return Math.max(own.gap(StrictMath.pow(left, 1.0 / sweeps)), LEAST_GAP);
  }

  /** The step that rounding alone keeps up. */
  private double noise(Findings found) {
    return 8 * Course.grain(found) * Math.sqrt(pace.lifetime());
  }

  /** Sweeps enough to halve the error along a winding path, or under a timid ω. */
  private double patience() {
    Shape shape = level.shape;
    double span = shape.width() + shape.rows() + shape.planes();
    return 10_000 + 100 * span + span * span * (2 - pace.omega()) / pace.omega();
  }

  private int sweepsToNextCheck(double error, Findings found) {
    if (course.options.tolerance() == 0 && course.options.omega().isPresent()) {
      return longestStride;
    }
    int usual = Math.min(pace.sweepsToLearn(course.iteration), longestStride);
    double needed = pace.sweepsToShrink(error / course.goal(found));
    return needed < usual ? Math.max((int) needed + 1, (usual + 7) / 8) : usual;
  }
}
