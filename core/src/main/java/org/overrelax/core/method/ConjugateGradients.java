package org.overrelax.core.method;

import java.util.List;
import java.util.Optional;
import org.overrelax.core.assembly.Equations;
import org.overrelax.core.job.Status;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Pipeline;
import org.overrelax.core.level.Stage;
import org.overrelax.core.level.Stage.Read;
import org.overrelax.core.level.Survey;
import org.overrelax.core.level.Survey.Findings;
import org.overrelax.core.level.Values;
import org.overrelax.core.multigrid.Cycle;
import org.overrelax.core.multigrid.Placement;

/**
 * Flexible conjugate gradients over a multigrid cycle, arranged to cross memory twice and combine
 * numbers once an iteration. The residual is recomputed from x each time: a recurred one would fall
 * past round-off and meet any tolerance.
 */
public final class ConjugateGradients implements Iteration {
  /** Those of the finest level, besides b: x, r, z and p. */
  public static final int VECTORS = 4;

  /** In the cycle, this damps rough errors better than Gauss-Seidel does. */
  private static final double OMEGA = 1.1;

  private static final int CURVATURE = 0;
  private static final int LONGEST_STEP = 1;
  private static final int DISSIPATION = 2;

  /** The share of the first dissipation that is left after allowing for rounding in the steps. */
  private static final double SURE = 1 - 1e-9;

  private final Course course;
  private final Level level;
  private final Values x;
  private final Values b;
  private final Values r;
  private final Values z;
  private final Values p;
  private final Pipeline pipeline;
  private final Cycle cycle;
  private final Survey survey;

  /**
   * p·Ap; the longest step so far, which shows by how much the cycle can fall short; and the
   * dissipation, less what each step has taken off it.
   */
  private final double[] scalars = {0, 1, 0};

  public ConjugateGradients(Equations equations, Course course, Placement placement) {
    this.course = course;
    level = equations.level;
    x = equations.x;
    b = equations.b;
    p = level.values();
    cycle = Cycle.of(equations, omega(), placement);
    r = cycle.b;
    z = cycle.u;
    pipeline = cycle.pipeline;
    survey = new Survey(level);
    scalars[DISSIPATION] = SURE * equations.firstDissipation;
    course.restore(scalars, List.of(x, p));
  }

  @Override
  public Status run() {
    while (true) {
      pipeline.then(Stage.residual(level, r, x, b));
      cycle.precondition();
      pipeline.then(products()).flush();
      Findings found = survey.combine(scalars[LONGEST_STEP], course.wantsCheckpoint());
      if (found.flagged()) {
        course.save(scalars, List.of(x, p));
      }
      Optional<Status> verdict = course.judge(found.residual(), found, patience(found));
      if (course.suffices(scalars[LONGEST_STEP] * found.zr(), scalars[DISSIPATION])) {
        return Status.CONVERGED;
      } else if (verdict.isPresent()) {
        return verdict.get();
      }
      step(found);
      course.iteration++;
      if (course.options.tolerance() == 0 && course.iterationsLeft() == 0) {
        pipeline.flush();
        return Status.ITERATION_LIMIT;
      }
    }
  }

  @Override
  public double omega() {
    return course.options.omega().orElse(OMEGA);
  }

  /** Surveys z and p against r and s = r - A z. */
  private Stage products() {
    return new Stage(
        1,
        null,
        List.of(Read.within(1, z), Read.within(0, r), Read.within(0, p), Read.within(0, x)),
        (plane, from, to, worker) -> {
          long s = level.scratch(worker, 0);
          level.residual(plane, from, to, z, r, s);
          survey.add(plane, from, to, z.at(plane), p.at(plane), r.at(plane), s, x.at(plane));
        });
  }

  /** Makes z conjugate to the last direction, and moves x to the least energy along it. */
  private void step(Findings found) {
    double zAz = found.zr() - found.zs();
    double zAp = found.pr() - found.ps();
    double beta = -zAp / scalars[CURVATURE];
    double curvature = zAz + beta * zAp;
    // Start afresh at first, and whenever cancellation has left the curvature to chance.
    if (!(curvature > 1e-6 * zAz)) {
      beta = 0;
      curvature = zAz;
    }
    double alpha = curvature > 0 ? (found.zr() + beta * found.pr()) / curvature : 0;
    scalars[CURVATURE] = curvature;
    scalars[DISSIPATION] -= alpha * alpha * curvature;
    scalars[LONGEST_STEP] = Math.max(scalars[LONGEST_STEP], alpha);
    pipeline.then(Stage.combine(level, 1, z, beta, p)).then(Stage.combine(level, alpha, p, 1, x));
  }

  private static int patience(Findings found) {
    return found.residual() < 1000 * Course.grain(found) ? 2 : 60;
  }
}
