package org.overrelax.server.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.overrelax.core.balance.CostModel;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Request.Balance;

/** Goes through the queue in order, and moves each job on as far as it can go. */
record Dispatcher(
    JobTable jobs, Roster roster, Attempts attempts, Policy policy, Successors successors) {

  void dispatch(double now) {
    // A solver that has missed a few heartbeats is about to be given up, so it gets no work.
    List<Member> fit =
        roster.all().stream()
            .filter(m -> m.line != null && !m.leaving && now - m.heardAt < policy.silence() / 4)
            .toList();
    List<Member> measured = fit.stream().filter(Member::isMeasured).toList();
    var free = new ArrayList<>(measured.stream().filter(m -> m.attempt == null).toList());
    boolean moreComing =
        fit.stream().anyMatch(m -> !m.isMeasured() && now - m.joinedAt < policy.silence() / 2);
    for (JobEntry job : jobs.live()) {
      if (job.hasEnded()) {
        jobs.retire(job);
      } else if (job.is(State.STATE_UPLOADING) && now - job.fedAt > Policy.UPLOAD_PATIENCE) {
        attempts.fail(job, "its inputs stopped arriving", false);
      } else if (job.is(State.STATE_QUEUED) && successors.isReady(job, now)) {
        if (isGathering(job, free.size(), moreComing, now)) {
          job.note("waiting for solvers to join");
        } else {
          place(job, free, measured);
        }
      }
    }
    for (JobEntry job : jobs.live()) {
      if (job.attempt != null) {
        steer(job.attempt, free, now);
      }
    }
  }

  /** A job should not seize the first solver when others are known to be on their way. */
  private boolean isGathering(JobEntry job, int free, boolean moreComing, double now) {
    int asked = job.request().getSolvers();
    if (!job.hasStarted()) {
      return asked == 0 && moreComing;
    }
    boolean fromBeforeRestart = Double.isInfinite(job.firstDealtAt);
    return fromBeforeRestart && now < policy.grace() && (asked == 0 || free < asked);
  }

  private void place(JobEntry job, List<Member> free, List<Member> fleet) {
    var planner = new Planner(job, CostModel.of(job.outline));
    switch (planner.plan(free)) {
      case Plan.Deal deal -> {
        try {
          attempts.start(job, deal);
          free.removeAll(deal.members());
        } catch (IOException e) {
          job.note("waiting for the coordinator's disk: " + e.getMessage());
        }
      }
      case Plan.Wait(String why) -> {
        job.note(why);
        // Later jobs may pass one that the fleet cannot run, but must not starve one that it can.
        if (free.stream().anyMatch(planner::admits)
            && free.size() < fleet.size()
            && planner.plan(fleet) instanceof Plan.Deal) {
          free.removeIf(planner::admits);
        }
      }
    }
  }

  private void steer(Attempt attempt, List<Member> free, double now) {
    JobEntry job = attempt.job;
    if (!attempt.isLoading() && attempt.checkpoints.isDue(now)) {
      attempt.checkpoints.ask(now);
    }
    if (job.request().getBalance() == Balance.BALANCE_DYNAMIC
        && attempt.handBack == null
        && attempt.rebalancer.isWorthMoving(attempt.work, free, attempt.checkpoints.cost(), now)) {
      job.moves++;
      attempts.handBack(attempt, "rebalancing");
    }
  }
}
