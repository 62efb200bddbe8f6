package org.overrelax.server.schedule;

import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Path;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.proto.Records;
import org.overrelax.proto.Role;
import org.overrelax.proto.v1.FileId;
import org.overrelax.proto.v1.FileId.Kind;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.server.state.JobFolder;

/** Decides which bytes of which file a caller may touch, and hears when they are durable. */
public final class FileAccess {
  /** The caller may touch the bytes from {@code from} up to {@code to}. */
  public record Grant(Path file, long from, long to) {}

  private final Roster roster;
  private final JobTable jobs;
  private final Attempts attempts;
  private final double now;
  private final Runnable dispatch;

  FileAccess(Roster roster, JobTable jobs, Attempts attempts, double now, Runnable dispatch) {
    this.roster = roster;
    this.jobs = jobs;
    this.attempts = attempts;
    this.now = now;
    this.dispatch = dispatch;
  }

  public JobFolder toDescribe(Role role, FileId file) {
    return role == Role.OPERATOR ? jobs.folder(file.getJob()) : seat(file).attempt().job.folder;
  }

  public Grant toRead(Role role, FileId file) {
    if (role == Role.OPERATOR) {
      if (file.getKind() != Kind.KIND_SOLUTION) {
        throw forbidden();
      }
      return new Grant(jobs.folder(file.getJob()).solution(), 0, Long.MAX_VALUE);
    }
    Seat seat = seat(file);
    JobEntry job = seat.attempt().job;
    return switch (file.getKind()) {
      case KIND_INPUTS -> seat.slab(job.folder.inputs(), job.outline.inputBytesPerPlane());
      case KIND_CHECKPOINT ->
          seat.slab(
              job.folder.checkpoint(job.record.getCheckpoint()), job.outline.stateBytesPerPlane());
      default -> throw forbidden();
    };
  }

  public Grant toWrite(Role role, FileId file) throws IOException {
    if (role == Role.OPERATOR) {
      if (file.getKind() != Kind.KIND_INPUTS) {
        throw forbidden();
      }
      JobEntry job =
          jobs.find(file.getJob())
              .filter(entry -> entry.is(State.STATE_UPLOADING))
              .orElseThrow(
                  () -> Refusal.of(Status.FAILED_PRECONDITION, "the job takes no more inputs"));
      job.fedAt = now;
      long end = Records.offset(job.outline.planes(), job.outline.inputBytesPerPlane());
      return new Grant(job.folder.inputs(), 0, end);
    }
    Seat seat = seat(file);
    Attempt attempt = seat.attempt();
    return switch (file.getKind()) {
      case KIND_CHECKPOINT ->
          seat.slab(
              attempt.checkpoints.draft(file.getIteration()),
              attempt.job.outline.stateBytesPerPlane());
      case KIND_SOLUTION ->
          seat.slab(attempt.solutionDraft(), attempt.job.outline.solutionBytesPerPlane());
      default -> throw forbidden();
    };
  }

  /** Whether an operator's seal is a repeat. */
  public boolean hasInputs(long job) throws IOException {
    return jobs.record(job).getState() != State.STATE_UPLOADING;
  }

  public void sealed(Role role, Sealing sealing) throws IOException {
    FileId file = sealing.getFile();
    if (role == Role.OPERATOR) {
      JobEntry job = jobs.find(file.getJob()).orElse(null);
      if (job != null && job.is(State.STATE_UPLOADING)) {
        job.commit(job.record.toBuilder().setState(JobRecord.State.STATE_QUEUED));
      }
    } else if (file.getKind() == Kind.KIND_CHECKPOINT) {
      attempts.sealCheckpoint(seat(file).attempt(), seat(file).part(), sealing);
    } else {
      attempts.sealSolution(seat(file).attempt(), seat(file).part(), sealing);
    }
    dispatch.run();
  }

  /**
   * The disk has refused a write. A checkpoint is skipped, and a solution waits in its solvers'
   * memory until there is room.
   *
   * @return what to tell the writer
   */
  public Status refused(Role role, FileId file, IOException fault) throws IOException {
    String why = "the coordinator's disk refuses a write: " + fault.getMessage();
    if (role == Role.SOLVER) {
      Attempt attempt = seat(file).attempt();
      if (file.getKind() == Kind.KIND_SOLUTION) {
        attempt.job.note("waiting, because " + why);
        return Status.UNAVAILABLE.withDescription(why);
      }
      if (attempt.checkpoints.abandon()) {
        attempt.job.tell("a checkpoint is skipped, because " + why);
      }
    }
    return Status.RESOURCE_EXHAUSTED.withDescription(why);
  }

  private record Seat(Attempt attempt, int part) {
    Grant slab(Path file, long recordBytes) {
      Slabs slabs = attempt.deal.slabs();
      return new Grant(
          file,
          Records.offset(slabs.from(part), recordBytes),
          Records.offset(slabs.to(part), recordBytes));
    }
  }

  private Seat seat(FileId file) {
    Member member = roster.withSession(file.getSession()).orElse(null);
    if (member == null
        || member.attempt == null
        || member.attempt.job.id() != file.getJob()
        || member.attempt.number != file.getAttempt()) {
      throw Refusal.of(Status.PERMISSION_DENIED, "this solver has no part in that attempt");
    }
    return new Seat(member.attempt, member.attempt.part(member));
  }

  private static RuntimeException forbidden() {
    return Refusal.of(Status.PERMISSION_DENIED, "this token does not allow that");
  }
}
