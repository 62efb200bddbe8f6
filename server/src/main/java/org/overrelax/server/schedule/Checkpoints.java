package org.overrelax.server.schedule;

import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import org.overrelax.core.balance.CostModel;
import org.overrelax.proto.v1.CheckpointMark;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.server.state.Disk;

/** When an attempt takes checkpoints, and how far the present one has come. */
final class Checkpoints {

  private final JobEntry job;
  private final Plan.Deal deal;
  private final Policy policy;
  private final int attempt;
  private final BitSet sealed = new BitSet();
  private double cost;
  private double slowest;
  private double lastAt;
  private int asked;
  private int iteration = -1;
  private boolean open;

  /** How many have been taken, and in how many seconds. */
  int taken;

  double spent;

  Checkpoints(JobEntry job, Plan.Deal deal, Policy policy) {
    this.job = job;
    this.deal = deal;
    this.policy = policy;
    attempt = job.record.getAttempt();
    double perPlane = (double) job.outline.stateBytesPerPlane();
    for (int part = 0; part < deal.members().size(); part++) {
      double bandwidth = deal.members().get(part).capacity.getLink().getBandwidth();
      cost = Math.max(cost, deal.slabs().size(part) * perPlane / bandwidth);
    }
    cost += CostModel.of(job.outline).checkpointSeconds();
  }

  int asked() {
    return asked;
  }

  /** The seconds that one takes, as last measured or else as forecast. */
  double cost() {
    return cost;
  }

  void restartClock(double now) {
    lastAt = now;
  }

  /** A job that keeps losing solvers takes one at once, to show that it is not the cause. */
  boolean isDue(double now) {
    return (asked == 0 && job.record.getStrikes() > 1)
        || now - lastAt >= Math.max(policy.checkpointGap(), policy.checkpointRatio() * cost);
  }

  void ask(double now) {
    asked++;
    lastAt = now;
    deal.members().getFirst().brief();
  }

  /** Where a checkpoint is written. A later one replaces any that was left unfinished. */
  Path draft(int at) throws IOException {
    if (at > iteration) {
      abandon();
      iteration = at;
      open = true;
    }
    if (at < iteration || !open) {
      throw Refusal.of(Status.FAILED_PRECONDITION, "the checkpoint at iteration %d is closed", at);
    }
    return draft();
  }

  /** Whether there was one under way. */
  boolean abandon() throws IOException {
    boolean wasOpen = open;
    open = false;
    sealed.clear();
    slowest = 0;
    Files.deleteIfExists(draft());
    return wasOpen;
  }

  /** Notes that a part is durable. Once all are, the job goes on from here, and this says so. */
  boolean seal(int part, Sealing sealing, double now) throws IOException {
    Path draft = draft(sealing.getFile().getIteration());
    sealed.set(part);
    slowest = Math.max(slowest, sealing.getCostSeconds());
    if (sealed.cardinality() < deal.members().size()) {
      return false;
    }
    open = false;
    CheckpointMark mark =
        CheckpointMark.newBuilder()
            .setAttempt(attempt)
            .setIteration(iteration)
            .addAllScalars(sealing.getScalarsList())
            .build();
    if (deal.pinned().size() < deal.members().size()) {
      Disk.rename(draft, job.folder.checkpoint(mark));
    }
    boolean advanced = iteration > job.record.getCheckpoint().getIteration();
    job.commit(
        job.record.toBuilder()
            .setCheckpoint(mark)
            .setStrikes(advanced ? 0 : job.record.getStrikes()));
    cost = slowest;
    taken++;
    spent += cost;
    lastAt = now;
    deal.pinned().forEach(Member::brief);
    return true;
  }

  private Path draft() {
    return job.folder.drafts(attempt).resolve("checkpoint-" + iteration);
  }
}
