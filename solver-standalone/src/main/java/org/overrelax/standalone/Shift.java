package org.overrelax.standalone;

import com.google.common.primitives.ImmutableDoubleArray;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.logging.Level;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Progress;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.Records;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.CheckpointMark;
import org.overrelax.proto.v1.Failure;
import org.overrelax.proto.v1.FileId.Kind;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.Orders;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.proto.v1.Work;

/** A solver's part in one attempt: fetch the slab, solve it, and hand in the solution. */
final class Shift {
  final RelayedExchange exchange;
  private final Context.CancellableContext transfers = Context.ROOT.withCancellation();
  private final CountDownLatch over = new CountDownLatch(1);
  private final Crew crew;
  private final RemoteShelf remote;
  private final Optional<OfferedFolder> offer;
  private final ShiftReport report;
  private volatile Assignment assignment;
  private volatile boolean solving;
  private volatile boolean jobHasEnded;

  Shift(
      Assignment assignment,
      Crew crew,
      Connection connection,
      String session,
      Optional<OfferedFolder> offer,
      Consumer<Work> reports) {
    this.assignment = assignment;
    this.crew = crew;
    this.offer = offer;
    exchange = new RelayedExchange(assignment);
    remote = new RemoteShelf(connection, transfers, session, assignment);
    report = new ShiftReport(assignment, reports);
  }

  boolean isOf(Assignment other) {
    return other.getJob() == assignment.getJob()
        && other.getAttempt() == assignment.getAttempt()
        && other.getKey().equals(assignment.getKey());
  }

  /** Goes on over the stream that brought the orders, if they still name this attempt. */
  void follow(Orders orders, Outbox<FromSolver> stream) {
    if (isOf(orders.getAssignment())) {
      assignment = orders.getAssignment();
      exchange.connect(stream);
    } else {
      jobHasEnded = orders.getEndedJob() == assignment.getJob();
      abandon();
    }
  }

  /** Ends the shift soon, from any thread. */
  void abandon() {
    exchange.abandon();
    transfers.cancel(null);
    if (solving) {
      crew.abort();
    }
    over.countDown();
  }

  void run() throws InterruptedException {
    int part = exchange.self();
    report.log(
        Level.INFO,
        "planes %d to %d".formatted(exchange.slabs().from(part), exchange.slabs().to(part) - 1));
    try (exchange;
        transfers) {
      try {
        solve();
      } catch (RuntimeException | OutOfMemoryError e) {
        fail(e);
      }
    }
    if (assignment.getPinned() && offer.isPresent()) {
      tidyHome(offer.get());
    }
  }

  private void solve() {
    Job job = Job.fromBytes(remote.description());
    try (Shelf shelf =
            assignment.getPinned()
                ? offer.orElseThrow().shelf(job, () -> assignment, remote)
                : remote;
        Crew.Solved solved = solve(job, shelf)) {
      report.solved(solved.outcome());
      String sha256 = shelf.putSolution(job, solved);
      remote.seal(
          Kind.KIND_SOLUTION,
          0,
          Sealing.newBuilder()
              .setEnding(Messages.encode(solved.outcome()))
              .setSeconds(Messages.encode(solved.timing()))
              .setSha256(sha256));
    }
  }

  private Crew.Solved solve(Job job, Shelf shelf) {
    Optional<Checkpoint> resume =
        assignment.hasResume() ? Optional.of(resume(job, shelf)) : Optional.empty();
    PlaneSource inputs = watched(shelf.inputs(job), Failure.Cause.CAUSE_DAMAGED_INPUTS);
    solving = true;
    try {
      return crew.solve(new Crew.Attempt(job, exchange, inputs, resume, new Watch(job, shelf)));
    } finally {
      solving = false;
    }
  }

  private Checkpoint resume(Job job, Shelf shelf) {
    CheckpointMark mark = assignment.getResume();
    return new Checkpoint(
        mark.getIteration(),
        ImmutableDoubleArray.copyOf(mark.getScalarsList()),
        watched(shelf.checkpoint(job, mark), Failure.Cause.CAUSE_DAMAGED_CHECKPOINT));
  }

  private PlaneSource watched(PlaneSource source, Failure.Cause ifDamaged) {
    return (plane, into) -> {
      exchange.checkWanted();
      try {
        source.read(plane, into);
      } catch (Records.DamagedException e) {
        throw new ShiftReport.Damage(ifDamaged, e);
      }
    };
  }

  private void fail(Throwable fault) {
    // A call may tell that the attempt is over before the stream does.
    if (transfers.isCancelled()
        || fault instanceof CancellationException
        || Status.fromThrowable(fault).getCode() == Status.Code.PERMISSION_DENIED) {
      report.log(Level.FINE, "is over");
    } else {
      report.failed(fault);
    }
  }

  /** Until the job's end is on the coordinator's disk, another attempt may need the checkpoint. */
  private void tidyHome(OfferedFolder home) throws InterruptedException {
    over.await();
    try {
      if (jobHasEnded) {
        new HomeShelf(home, () -> assignment, remote).deleteCheckpoints();
      }
    } catch (IOException e) {
      report.log(Level.WARNING, "cannot delete its checkpoints: " + e);
    }
  }

  /** Reports progress, and takes the checkpoints that the coordinator asks for. */
  private final class Watch implements Monitor {
    private final Job job;
    private final Shelf shelf;
    private long checkpointNanos;
    private int checkpointsServed;

    Watch(Job job, Shelf shelf) {
      this.job = job;
      this.shelf = shelf;
    }

    @Override
    public void progress(Progress progress) {
      exchange.checkWanted();
      report.progress(progress, exchange.waitedNanos() + checkpointNanos, crew.unevenness());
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
        report.log(Level.WARNING, "a checkpoint is skipped: " + e.getMessage());
      }
      checkpointNanos += System.nanoTime() - began;
    }
  }
}
