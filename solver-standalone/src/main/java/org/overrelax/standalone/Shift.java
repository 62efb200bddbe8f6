package org.overrelax.standalone;

import com.google.common.primitives.ImmutableDoubleArray;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Progress;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Records;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.CheckpointMark;
import org.overrelax.proto.v1.Failure;
import org.overrelax.proto.v1.FileId.Kind;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.proto.v1.Stage;
import org.overrelax.proto.v1.Work;

/** A solver's part in one attempt: fetch the slab, solve it, and hand in the solution. */
final class Shift {
  private static final Logger LOG = Logger.getLogger("overrelax");
  private static final long REPORT_NANOS = 100_000_000;

  /** A stored file that failed its checksum. */
  private static final class Damage extends RuntimeException {
    final Failure.Cause cause;

    Damage(Failure.Cause cause, Records.DamagedException damage) {
      super(damage.getMessage());
      this.cause = cause;
    }
  }

  final RelayedExchange exchange;
  private final Context.CancellableContext transfers = Context.ROOT.withCancellation();
  private final RemoteShelf remote;
  private final Optional<OfferedFolder> offer;
  private final Consumer<Work> reports;
  private final Work.Builder work;
  private final String title;
  private volatile Assignment assignment;
  private volatile boolean solving;

  Shift(
      Assignment assignment,
      Connection connection,
      String session,
      Optional<OfferedFolder> offer,
      Consumer<Work> reports) {
    this.assignment = assignment;
    this.offer = offer;
    this.reports = reports;
    exchange = new RelayedExchange(assignment);
    remote = new RemoteShelf(connection, transfers, session, assignment);
    work = Work.newBuilder().setJob(assignment.getJob()).setAttempt(assignment.getAttempt());
    title = "job %d, attempt %d: ".formatted(assignment.getJob(), assignment.getAttempt());
  }

  boolean isOf(Assignment other) {
    return other.getJob() == assignment.getJob()
        && other.getAttempt() == assignment.getAttempt()
        && other.getKey().equals(assignment.getKey());
  }

  void update(Assignment latest) {
    assignment = latest;
  }

  /** Ends the shift soon, from any thread. */
  void abandon(Crew crew) {
    exchange.abandon();
    transfers.cancel(null);
    if (solving) {
      crew.abort();
    }
  }

  void run(Crew crew) {
    int part = exchange.self();
    LOG.info(
        title
            + "planes %d to %d"
                .formatted(exchange.slabs().from(part), exchange.slabs().to(part) - 1));
    try (exchange;
        transfers) {
      try {
        solve(crew);
      } catch (RuntimeException | OutOfMemoryError e) {
        fail(e);
      }
    }
  }

  private void solve(Crew crew) {
    Job job = Job.fromBytes(remote.description());
    try (Shelf shelf =
        assignment.getPinned()
            ? offer.orElseThrow().shelf(job, () -> assignment, remote)
            : remote) {
      CheckpointMark mark = assignment.getResume();
      Optional<Checkpoint> resume =
          Optional.of(mark)
              .filter(_ -> assignment.hasResume())
              .map(
                  _ ->
                      new Checkpoint(
                          mark.getIteration(),
                          ImmutableDoubleArray.copyOf(mark.getScalarsList()),
                          watched(
                              shelf.checkpoint(job, mark),
                              Failure.Cause.CAUSE_DAMAGED_CHECKPOINT)));
      PlaneSource inputs = watched(shelf.inputs(job), Failure.Cause.CAUSE_DAMAGED_INPUTS);
      solving = true;
      try (Crew.Solved solved =
          crew.solve(
              new Crew.Attempt(job, exchange, inputs, resume, new Watch(job, shelf, crew)))) {
        solving = false;
        LOG.info(title + solved.outcome().status().key());
        reports.accept(work.setStage(Stage.STAGE_SAVING).build());
        String sha256 = shelf.putSolution(job, solved);
        remote.seal(
            Kind.KIND_SOLUTION,
            0,
            Sealing.newBuilder()
                .setEnding(Wire.encode(solved.outcome()))
                .setSeconds(Wire.encode(solved.timing()))
                .setSha256(sha256));

      } finally {
        solving = false;
      }
    }
  }

  private PlaneSource watched(PlaneSource source, Failure.Cause ifDamaged) {
    return (plane, into) -> {
      exchange.checkWanted();
      try {
        source.read(plane, into);
      } catch (Records.DamagedException e) {
        throw new Damage(ifDamaged, e);
      }
    };
  }

  private void fail(Throwable fault) {
    // A call may tell that the attempt is over before the stream does.
    if (transfers.isCancelled()
        || fault instanceof CancellationException
        || Status.fromThrowable(fault).getCode() == Status.Code.PERMISSION_DENIED) {
      LOG.fine(title + "is over");
      return;
    }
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
    if (assignment.getPinned() && !(fault instanceof OfferedFolder.Breach)) {
      failure.setMessage("see the log of the solver that offers the data"); // It may quote values.
    }
    reports.accept(work.build());
  }

  /** Reports progress, and takes the checkpoints that the coordinator asks for. */
  private final class Watch implements Monitor {
    private final Job job;
    private final Shelf shelf;
    private final Crew crew;
    private long start;
    private long reportedAt;
    private long checkpointNanos;
    private int checkpointsServed;

    Watch(Job job, Shelf shelf, Crew crew) {
      this.crew = crew;
      this.job = job;
      this.shelf = shelf;
    }

    @Override
    public void progress(Progress progress) {
      exchange.checkWanted();
      long now = System.nanoTime();
      long clock = now - exchange.waitedNanos() - checkpointNanos;
      if (!work.hasCheck()) {
        start = clock;
      } else if (now - reportedAt < REPORT_NANOS) {
        return;
      }
      reportedAt = now;
      work.setStage(Stage.STAGE_SOLVING)
          .setCheck(Wire.encode(progress))
          .setUnevenness(crew.unevenness());
      reports.accept(work.setBusySeconds((clock - start) / 1e9).build());
    }

    @Override
    public boolean wantsCheckpoint() {
      return assignment.getCheckpointsAsked() > checkpointsServed;
    }

    @Override
    public void checkpoint(Checkpoint checkpoint) {
      checkpointsServed = assignment.getCheckpointsAsked();
      long began = System.nanoTime();
      try {
        shelf.putCheckpoint(job, checkpoint);
        remote.seal(
            Kind.KIND_CHECKPOINT,
            checkpoint.iteration(),
            Sealing.newBuilder()
                .addAllScalars(checkpoint.scalars().asList())
                .setCostSeconds((System.nanoTime() - began) / 1e9));
      } catch (StatusRuntimeException | UncheckedIOException e) {
        exchange.checkWanted();
        LOG.warning(title + "a checkpoint is skipped: " + e.getMessage());
      }
      checkpointNanos += System.nanoTime() - began;
    }
  }
}
