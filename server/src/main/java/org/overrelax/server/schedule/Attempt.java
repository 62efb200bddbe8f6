package org.overrelax.server.schedule;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.CheckpointMark;
import org.overrelax.proto.v1.LinkCost;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.proto.v1.Seconds;
import org.overrelax.proto.v1.Share;
import org.overrelax.proto.v1.Stage;
import org.overrelax.proto.v1.Work;
import org.overrelax.server.relay.OverlapSpool;
import org.overrelax.server.relay.Relay;

/**
 * One deal of a job, run from its last checkpoint. Recovering, draining, rebalancing and restarting
 * are all the end of one attempt and the start of the next.
 */
final class Attempt {
  final JobEntry job;
  final int number;
  final Plan.Deal deal;
  final Relay relay;
  final Checkpoints checkpoints;
  final Rebalancer rebalancer;

  /** What each part last reported. */
  final List<Work> work;

  /** By part, the solutions that are safely stored. */
  final Map<Integer, Sealing> solved = new HashMap<>();

  /** Why the attempt is to end at its next checkpoint. */
  @Nullable String handBack;

  private final LinkCost link;
  private final @Nullable CheckpointMark resume;
  private final long dealtMillis = System.currentTimeMillis();

  Attempt(
      JobEntry job,
      Plan.Deal deal,
      Policy policy,
      double now,
      OverlapSpool spool,
      BiConsumer<Attempt, String> onFault) {
    this.job = job;
    this.deal = deal;
    number = job.record.getAttempt();
    link = deal.link();
    resume = job.record.hasCheckpoint() ? job.record.getCheckpoint() : null;
    int parts = deal.members().size();
    work = new ArrayList<>(Collections.nCopies(parts, Work.getDefaultInstance()));
    // Nothing that a part can owe another is larger than the whole job.
    long largestFile = job.outline.bytesNeeded(job.outline.planes()) * 4 + (16 << 20);
    relay =
        new Relay(job.id(), number, parts, largestFile, spool, why -> onFault.accept(this, why));
    checkpoints = new Checkpoints(job, deal, policy);
    rebalancer = new Rebalancer(job, deal, now);
  }

  int part(Member member) {
    return deal.members().indexOf(member);
  }

  boolean isLoading() {
    return work.stream().allMatch(part -> part.getStage() == Stage.STAGE_LOADING);
  }

  Path solutionDraft() {
    return job.folder.solutionDraft(number);
  }

  Assignment assignment(Member member) {
    var assignment =
        Assignment.newBuilder()
            .setJob(job.id())
            .setAttempt(number)
            .setPart(part(member))
            .addAllCuts(deal.slabs().cuts())
            .setLink(link)
            .setKey(job.request().getKey())
            .setPinned(deal.pinned().contains(member))
            .setCommitted(job.record.getCheckpoint().toBuilder().clearScalars());
    if (resume != null) {
      assignment.setResume(resume);
    }
    // One part's wish moves them all; asking each could take a checkpoint for each.
    if (part(member) == 0) {
      assignment.setCheckpointsAsked(checkpoints.asked());
    }
    return assignment.build();
  }

  /** What each solver did, once all have sealed their solutions. */
  List<Share> shares() {
    double earlier = number == 1 ? 0 : (dealtMillis - job.record.getStartedMillis()) / 1e3;
    double most =
        solved.values().stream()
            .mapToDouble(part -> part.getSeconds().getCompute())
            .max()
            .orElse(0);
    var shares = new ArrayList<Share>();
    for (Member member : deal.members()) {
      int part = part(member);
      Sealing sealing = solved.getOrDefault(part, Sealing.getDefaultInstance());
      Seconds last = sealing.getSeconds();
      // A round misses what a part computes while its files travel, but the totals show it.
      double lag =
          Math.min(last.getCommunication(), Math.max(0, most - last.getCompute() - last.getIdle()));
      double busy = Math.min(earlier, job.busyBefore.getOrDefault(member.session, 0.0));
      shares.add(
          Planner.share(member)
              .setFrom(deal.slabs().from(part))
              .setTo(deal.slabs().to(part))
              .setSha256(sealing.getSha256())
              .setSeconds(
                  last.toBuilder()
                      .setSolve(last.getSolve() + earlier)
                      .setCompute(last.getCompute() + busy)
                      .setCommunication(last.getCommunication() - lag)
                      .setIdle(last.getIdle() + lag + earlier - busy))
              .build());
    }
    shares.addAll(deal.leftOut());
    return shares;
  }

  /** Frees the solvers. Whatever they still send for this attempt is ignored. */
  void end() {
    job.attempt = null;
    for (Member member : deal.members()) {
      job.busyBefore.merge(member.session, work.get(part(member)).getBusySeconds(), Double::sum);
      member.endedJob = job.record.getFinishedMillis() > 0 ? job.id() : 0;
      member.assign(null);
    }
    relay.close();
  }
}
