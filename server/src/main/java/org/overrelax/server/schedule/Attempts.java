package org.overrelax.server.schedule;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Failure;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.proto.v1.Share;
import org.overrelax.proto.v1.Work;
import org.overrelax.server.relay.OverlapSpool;

/** Every way in which an attempt starts or ends, and what that means for its job. */
final class Attempts {
  private final JobTable jobs;
  private final Policy policy;
  private final OverlapSpool spool;
  private final Executor events;
  private final DoubleSupplier clock;
  private final Counter recoveries;
  private final Counter checkpoints;

  Attempts(
      JobTable jobs,
      Policy policy,
      OverlapSpool spool,
      MeterRegistry meters,
      Executor events,
      DoubleSupplier clock) {
    this.jobs = jobs;
    this.policy = policy;
    this.spool = spool;
    this.events = events;
    this.clock = clock;
    recoveries =
        Counter.builder("overrelax.recoveries")
            .description("Failures that sent a job back to a checkpoint")
            .register(meters);
    checkpoints =
        Counter.builder("overrelax.checkpoints").description("Checkpoints taken").register(meters);
  }

  /** The attempt's number is on disk before any solver hears it, so none is used twice. */
  void start(JobEntry job, Plan.Deal deal) throws IOException {
    JobRecord.Builder record = job.record.toBuilder();
    if (!job.hasStarted()) {
      record.setStartedMillis(System.currentTimeMillis());
    }
    record.setAttempt(record.getAttempt() + 1).setState(State.STATE_RUNNING).clearNote();
    Files.createDirectories(job.folder.drafts(record.getAttempt()));
    job.commit(record);
    job.firstDealtAt = Math.min(job.firstDealtAt, clock.getAsDouble());
    var attempt =
        new Attempt(
            job,
            deal,
            policy,
            clock.getAsDouble(),
            spool,
            (failed, why) -> events.execute(() -> lose(failed, why)));
    job.attempt = attempt;
    deal.members().forEach(member -> member.assign(attempt));
    job.tell(
        "attempt %d starts at iteration %d on %s"
            .formatted(
                attempt.number,
                record.getCheckpoint().getIteration(),
                deal.members().stream()
                    .map(
                        m -> "%s (%d planes)".formatted(m.name, deal.slabs().size(attempt.part(m))))
                    .collect(Collectors.joining(", "))));
    deal.leftOut().forEach(out -> job.tell(out.getName() + " is left out: " + out.getLeftOut()));
  }

  void hear(Member member, Work work) {
    Attempt attempt = member.attempt;
    if (attempt == null
        || work.getJob() != attempt.job.id()
        || work.getAttempt() != attempt.number) {
      return;
    }
    if (attempt.isLoading()) {
      attempt.checkpoints.restartClock(clock.getAsDouble());
    }
    int part = attempt.part(member);
    attempt.work.set(part, work);
    if (part == 0 && work.hasCheck()) {
      attempt.job.observe(work.getCheck());
    }
    if (work.hasFailure() && !attempt.solved.containsKey(part)) {
      failed(attempt, member, work.getFailure());
    }
  }

  private void failed(Attempt attempt, Member member, Failure failure) {
    JobEntry job = attempt.job;
    switch (failure.getCause()) {
      case CAUSE_BAD_INPUT -> fail(job, failure.getMessage(), true);
      case CAUSE_DAMAGED_INPUTS ->
          fail(job, "the stored inputs are damaged; submit the job again", false);
      case CAUSE_DAMAGED_CHECKPOINT -> {
        job.record = job.record.toBuilder().clearCheckpoint().build();
        lose(attempt, "the checkpoint is damaged (" + failure.getMessage() + ")");
      }
      default -> lose(attempt, "solver " + member.name + " failed: " + failure.getMessage());
    }
  }

  /** A failure sends the job back to its checkpoint, unless it has done so too often. */
  void lose(Attempt attempt, String why) {
    JobEntry job = attempt.job;
    if (!attempt.equals(job.attempt)) {
      return;
    }
    int strikes = job.record.getStrikes() + 1;
    if (strikes >= policy.strikes()) {
      fail(job, "%d attempts in a row were lost, the last as %s".formatted(strikes, why), false);
    } else {
      job.record = job.record.toBuilder().setStrikes(strikes).build();
      recover(job, why);
    }
  }

  /** The job was running when the last coordinator stopped. */
  void interrupted(JobEntry job) {
    recover(job, "the coordinator restarted");
  }

  private void recover(JobEntry job, String why) {
    recoveries.increment();
    job.record = job.record.toBuilder().setRecoveries(job.record.getRecoveries() + 1).build();
    requeue(job, why + "; going back to iteration " + job.record.getCheckpoint().getIteration());
  }

  /** Ends an attempt with no work lost: at its next checkpoint, or now if it has done none. */
  void handBack(Attempt attempt, String why) {
    if (attempt.isLoading()) {
      requeue(attempt.job, why);
    } else if (attempt.handBack == null) {
      attempt.handBack = why;
      attempt.checkpoints.ask(clock.getAsDouble());
    }
  }

  private void requeue(JobEntry job, String why) {
    if (job.attempt != null) {
      job.attempt.end();
    }
    job.tell(why);
    job.record = job.record.toBuilder().setState(State.STATE_QUEUED).build();
    try {
      job.commit(job.record.toBuilder());
    } catch (IOException e) {
      job.tell("the disk refuses the job's record: " + e.getMessage());
    }
  }

  void sealCheckpoint(Attempt attempt, int part, Sealing sealing) throws IOException {
    if (attempt.checkpoints.seal(part, sealing, clock.getAsDouble())) {
      checkpoints.increment();
      if (attempt.handBack != null) {
        requeue(attempt.job, attempt.handBack);
      }
    }
  }

  void sealSolution(Attempt attempt, int part, Sealing sealing) throws IOException {
    attempt.solved.put(part, sealing);
    Plan.Deal deal = attempt.deal;
    if (attempt.solved.size() < deal.members().size()) {
      return;
    }
    JobEntry job = attempt.job;
    if (attempt.solved.values().stream().map(Sealing::getEnding).distinct().count() > 1) {
      lose(attempt, "the solvers disagree on how the job ended");
      return;
    }
    if (deal.pinned().size() < deal.members().size()) {
      keepSolution(attempt, part);
    }
    List<Share> shares = attempt.shares();
    deal.members().forEach(member -> member.credit(shares.get(attempt.part(member)).getSeconds()));
    job.record = job.record.toBuilder().setEnding(sealing.getEnding()).addAllShares(shares).build();
    String how = sealing.getEnding().getStatus();
    job.tell("%s after %d iterations".formatted(how, sealing.getEnding().getIterations()));
    end(job, State.STATE_FINISHED, "");
  }

  /** If the disk refuses, the last part to seal has to do so again, and may be lost meanwhile. */
  private static void keepSolution(Attempt attempt, int lastPart) throws IOException {
    try {
      attempt.job.folder.keepSolution(attempt.number);
    } catch (IOException e) {
      attempt.solved.remove(lastPart);
      throw e;
    }
  }

  void fail(JobEntry job, String why, boolean badInput) {
    job.tell("failed: " + why);
    job.record = job.record.toBuilder().setBadInput(badInput).build();
    end(job, State.STATE_FAILED, Protocol.plain(why, JobEntry.MAX_MESSAGE));
  }

  void cancel(JobEntry job) {
    job.tell("cancelled");
    end(job, State.STATE_CANCELLED, "");
  }

  private void end(JobEntry job, State state, String note) {
    job.record = job.record.toBuilder().setState(state).setNote(note).clearCheckpoint().build();
    jobs.retire(job); // First, so that pinned solvers hear whether their checkpoints may go.
    if (job.attempt != null) {
      job.attempt.end();
    }
  }
}
