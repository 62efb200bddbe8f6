package org.overrelax.server.schedule;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import org.overrelax.core.balance.CostModel;
import org.overrelax.core.job.Options;
import org.overrelax.proto.v1.Check;
import org.overrelax.proto.v1.Stage;
import org.overrelax.proto.v1.Work;

/** Watches how fast each solver of an attempt really is, and judges whether a new deal pays. */
final class Rebalancer {
  /** The least seconds over which speeds are taken. */
  private static final double WINDOW = 0.4;

  /** Two windows in a row must show this much to gain, so that noise moves nothing. */
  private static final double LEAST_GAIN = 0.06;

  private static final int WINDOWS_TO_AGREE = 2;

  private final JobEntry job;
  private final Plan.Deal deal;
  private final double dealtAt;
  private double startUp;
  private List<Work> before = List.of();
  private double beforeAt;
  private int windowsAgreeing;

  Rebalancer(JobEntry job, Plan.Deal deal, double now) {
    this.job = job;
    this.deal = deal;
    dealtAt = now;
  }

  /**
   * Whether to deal again.
   *
   * @param free the solvers that could be taken in
   */
  boolean isWorthMoving(List<Work> work, List<Member> free, double checkpointCost, double now) {
    if (work.stream().anyMatch(part -> part.getStage() != Stage.STAGE_SOLVING)) {
      return false;
    }
    if (before.isEmpty()) {
      startUp = now - dealtAt;
      startWindow(work, now);
    }
    // Each move lengthens the windows, so a fleet whose speeds keep changing is not chased.
    if (now - beforeAt < WINDOW * (1 + job.moves / 2.0) || !noteSpeeds(work)) {
      return false;
    }
    int done =
        work.getFirst().getCheck().getIteration() - before.getFirst().getCheck().getIteration();
    double perIteration = (now - beforeAt) / done;
    startWindow(work, now);

    var cost = new CostModel(job.outline, iterationsLeft(work.getFirst().getCheck()));
    var planner = new Planner(job, cost);
    List<Member> pool = Lists.newArrayList(Iterables.concat(deal.members(), free));
    double gain = 0;
    if (planner.plan(pool) instanceof Plan.Deal next) {
      double present = cost.solveSeconds(planner.workers(deal.members()), deal.slabs());
      gain = 1 - cost.solveSeconds(planner.workers(next.members()), next.slabs()) / present;
    }
    gain = Math.max(gain, work.stream().mapToDouble(Work::getUnevenness).max().orElse(0));
    boolean pays = gain * cost.iterations() * perIteration > 1.5 * (checkpointCost + startUp);
    windowsAgreeing = gain > LEAST_GAIN && pays ? windowsAgreeing + 1 : 0;
    return windowsAgreeing >= WINDOWS_TO_AGREE;
  }

  private void startWindow(List<Work> work, double now) {
    before = List.copyOf(work);
    beforeAt = now;
  }

  /** False if some part has not reported since the window began. */
  private boolean noteSpeeds(List<Work> work) {
    double[] perIteration = new double[work.size()];
    for (int part = 0; part < work.size(); part++) {
      Work then = before.get(part);
      int iterations = work.get(part).getCheck().getIteration() - then.getCheck().getIteration();
      perIteration[part] = (work.get(part).getBusySeconds() - then.getBusySeconds()) / iterations;
      if (!(iterations > 0 && perIteration[part] > 0 && Double.isFinite(perIteration[part]))) {
        return false;
      }
    }
    CostModel cost = CostModel.of(job.outline);
    for (int part = 0; part < work.size(); part++) {
      double speed = cost.speed(deal.slabs().size(part), perIteration[part]);
      job.speeds.put(deal.members().get(part).session, speed);
    }
    return true;
  }

  /** From the error's fall over the last half of the run; failing that, as many as have been. */
  private double iterationsLeft(Check now) {
    Options options = job.outline.options();
    double allowed = options.maxIterations().orElse(Integer.MAX_VALUE) - now.getIteration();
    if (options.tolerance() == 0) {
      return allowed;
    }
    Check then =
        job.history().stream()
            .filter(check -> check.getIteration() >= now.getIteration() / 2)
            .findFirst()
            .orElse(now);
    double rate =
        Math.log(then.getResidual() / now.getResidual())
            / (now.getIteration() - then.getIteration());
    double left = Math.log(now.getResidual() / now.getGoal()) / rate;
    return Math.min(
        allowed, rate > 0 && Double.isFinite(left) && left >= 0 ? left : now.getIteration());
  }
}
