package org.overrelax.core.method;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Optional;
import org.overrelax.core.assembly.Equations;
import org.overrelax.core.assembly.Overview;
import org.overrelax.core.job.Aim;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Status;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Survey.Findings;
import org.overrelax.core.level.Values;

/** What both methods keep of a job's course: its count, its history, and the rule for stopping. */
public final class Course {

  /** A solution with no range still needs a scale for its error: this share of its size. */
  private static final double LEAST_RANGE = 1e-6;

  final Options options;
  int iteration;

  private final Monitor monitor;
  private final Overview overview;
  private final Level level;
  private final Trail trail = new Trail();
  private Optional<Checkpoint> start;

  /** The last error that was at most half of the one noted before it, and when it was seen. */
  private double milestone = Double.POSITIVE_INFINITY;

  private int milestoneIteration;

  public Course(Options options, Equations equations, Optional<Checkpoint> start, Monitor monitor) {
    this.options = options;
    this.start = start;
    this.monitor = monitor;
    overview = equations.overview;
    level = equations.level;
  }

  public int iterations() {
    return iteration;
  }

  public List<Progress> history() {
    return trail.checks();
  }

  int iterationsLeft() {
    return options.maxIterations().orElse(Integer.MAX_VALUE) - iteration;
  }

  boolean wantsCheckpoint() {
    return monitor.wantsCheckpoint();
  }

  /** The error at which the job has converged. */
  double goal(Findings found) {
    double least = Math.min(found.leastX(), overview.leastFixed() - overview.offset());
    double most = Math.max(found.mostX(), overview.mostFixed() - overview.offset());
    double size = Math.max(Math.abs(least + overview.offset()), Math.abs(most + overview.offset()));
    return least <= most ? options.tolerance() * Math.max(most - least, LEAST_RANGE * size) : 0;
  }

  /** The change that rounding alone makes in the largest unknown. */
  static double grain(Findings found) {
    return Math.ulp(Math.max(0, Math.max(-found.leastX(), found.mostX())));
  }

  /**
   * Notes a convergence check, and says whether to stop.
   *
   * @param error the estimated largest error in u
   * @param patience for how many iterations the error may fail to halve
   */
  Optional<Status> judge(double error, Findings found, double patience) {
    var progress = new Progress(iteration, error, goal(found));
    trail.add(progress);
    monitor.progress(progress);
    if (error <= milestone / 2) {
      milestone = error;
      milestoneIteration = iteration;
    }
    if (!Double.isFinite(found.zr() + found.residual())) {
      return Optional.of(Status.DIVERGED);
    } else if (options.tolerance() > 0 && error <= progress.goal()) {
      return Optional.of(Status.CONVERGED);
    } else if (options.tolerance() > 0 && iteration - milestoneIteration > patience) {
      return Optional.of(Status.STALLED);
    }
    return iterationsLeft() == 0 ? Optional.of(Status.ITERATION_LIMIT) : Optional.empty();
  }

  /**
   * Whether a job that aims at the dissipation has it, given about how much too large it still is.
   * That estimate has been seen to fall short by a third.
   */
  boolean suffices(double excess, double dissipation) {
    return options.aim() == Aim.DISSIPATION
        && 2 * Math.abs(excess) < options.tolerance() * dissipation;
  }

  /** Gives the monitor its chance to end the attempt during long work between two checks. */
  void repeatProgress() {
    List<Progress> history = history();
    if (!history.isEmpty()) {
      monitor.progress(history.getLast());
    }
  }

  /** Hands the monitor the state as it is just before a check is judged. */
  void save(double[] scalars, List<Values> state) {
    var all = ImmutableDoubleArray.builder().addAll(scalars).add(milestone).add(milestoneIteration);
    history().forEach(check -> all.add(check.iteration()).add(check.residual()).add(check.goal()));
    monitor.checkpoint(new Checkpoint(iteration, all.build(), new StatePlanes(level, state)));
  }

  /** Overwrites the scalars and the state from the checkpoint to start from, if there is one. */
  void restore(double[] scalars, List<Values> state) {
    if (start.isEmpty()) {
      return;
    }
    Checkpoint checkpoint = start.get();
    start = Optional.empty();
    double[] all = checkpoint.scalars().toArray();
    System.arraycopy(all, 0, scalars, 0, scalars.length);
    iteration = checkpoint.iteration();
    milestone = all[scalars.length];
    milestoneIteration = (int) all[scalars.length + 1];
    for (int i = scalars.length + 2; i < all.length; i += 3) {
      trail.add(new Progress((int) all[i], all[i + 1], all[i + 2]));
    }
    new StatePlanes(level, state).fillFrom(checkpoint.planes());
  }
}
