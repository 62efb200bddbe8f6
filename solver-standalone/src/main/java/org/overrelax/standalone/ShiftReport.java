package org.overrelax.standalone;

import io.grpc.StatusRuntimeException;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Progress;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Records;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.Failure;
import org.overrelax.proto.v1.Stage;
import org.overrelax.proto.v1.Work;

/** What the coordinator and the log are told of a shift. Only the thread that solves calls it. */
final class ShiftReport {
  private static final Logger LOG = Logger.getLogger("overrelax");
  private static final long REPORT_NANOS = 100_000_000;

  /** A stored file that failed its checksum. */
  static final class Damage extends RuntimeException {
    private final Failure.Cause cause;

    Damage(Failure.Cause cause, Records.DamagedException damage) {
      super(damage.getMessage());
      this.cause = cause;
    }
  }

  private final Consumer<Work> coordinator;
  private final Work.Builder work;
  private final String title;
  private final boolean pinned;
  private long busyFrom;
  private long reportedAt;

  ShiftReport(Assignment assignment, Consumer<Work> coordinator) {
    this.coordinator = coordinator;
    work = Work.newBuilder().setJob(assignment.getJob()).setAttempt(assignment.getAttempt());
    title = "job %d, attempt %d: ".formatted(assignment.getJob(), assignment.getAttempt());
    pinned = assignment.getPinned();
  }

  void log(Level level, String event) {
    LOG.log(level, title + event);
  }

  /** Takes the time that the shift has spent on waiting and on checkpoints. */
  void progress(Progress progress, long notBusyNanos, double unevenness) {
    long now = System.nanoTime();
    long busy = now - notBusyNanos;
    if (!work.hasCheck()) {
      busyFrom = busy;
    } else if (now - reportedAt < REPORT_NANOS) {
      return;
    }
    reportedAt = now;
    work.setStage(Stage.STAGE_SOLVING)
        .setCheck(Messages.encode(progress))
        .setUnevenness(unevenness)
        .setBusySeconds((busy - busyFrom) / 1e9);
    coordinator.accept(work.build());
  }

  void solved(Outcome outcome) {
    log(Level.INFO, outcome.status().key());
    coordinator.accept(work.setStage(Stage.STAGE_SAVING).build());
  }

  void failed(Throwable fault) {
    Failure.Builder failure = work.getFailureBuilder().setMessage(fault.toString());
    if (fault instanceof Damage damage) {
      failure.setCause(damage.cause).setMessage(String.valueOf(fault.getMessage()));
    } else if (fault instanceof BadInputException || fault instanceof OfferedFolder.Breach) {
      failure
          .setCause(Failure.Cause.CAUSE_BAD_INPUT)
          .setMessage(String.valueOf(fault.getMessage()));
    }
    boolean foreseen =
        failure.getCause() != Failure.Cause.CAUSE_ERROR || fault instanceof StatusRuntimeException;
    LOG.log(Level.WARNING, title + failure.getMessage(), foreseen ? null : fault);
    if (pinned && !(fault instanceof OfferedFolder.Breach)) {
      failure.setMessage("see the log of the solver that offers the data"); // It may quote values.
    }
    coordinator.accept(work.build());
  }
}
