package org.overrelax.server.relay;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.protobuf.UnsafeByteOperations;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.exchange.Tally;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.v1.Piece;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.proto.v1.Total;
import org.overrelax.proto.v1.Turn;

/**
 * The rounds of one attempt. The solvers' transfer threads call it at once; each takes the lock of
 * the residual array or of the status matrix, never both, and sends only after letting go.
 */
public final class Relay {
  private final long job;
  private final int attempt;
  private final long largestFile;
  private final OverlapSpool spool;
  private final Consumer<String> onFault;
  private final ResidualArray residuals;
  private final StatusMatrix<OverlapFile> matrix;
  private final AtomicReferenceArray<@Nullable Line> lines;
  private volatile long roundStart = System.nanoTime();

  /** {@code onFault} hears, on any thread, why the rounds cannot go on. */
  public Relay(
      long job,
      int attempt,
      int solvers,
      long largestFile,
      OverlapSpool spool,
      Consumer<String> onFault) {
    this.job = job;
    this.attempt = attempt;
    this.largestFile = largestFile;
    this.spool = spool;
    this.onFault = onFault;
    residuals = new ResidualArray(solvers);
    matrix = new StatusMatrix<>(solvers);
    lines = new AtomicReferenceArray<>(solvers);
  }

  public ResidualArray residuals() {
    return residuals;
  }

  /** The solvers whose files for this one are RECEIVED. */
  public Set<Integer> sendersTo(int solver) {
    return matrix.downloads(solver).keySet();
  }

  public void close() {
    matrix.close().forEach(OverlapFile::release);
  }

  /** Sends a solver, on its new line, whatever it has not confirmed. */
  void connect(int solver, Line line) {
    lines.set(solver, line);
    download(List.copyOf(matrix.downloads(solver).values()));
    if (residuals.last().round() > 0) {
      line.outbox.send(message(residuals.last()));
    }
  }

  boolean serves(Turn turn) {
    return turn.getJob() == job && turn.getAttempt() == attempt;
  }

  void confirm(int solver, long round) {
    StatusMatrix.Flips<OverlapFile> flips = matrix.confirm(solver, round);
    flips.sent().forEach(OverlapFile::release);
    download(flips.received());
  }

  /** Refuses a piece that is not this solver's to send. */
  void check(int solver, Turn turn, Piece piece) {
    checkArgument(
        piece.getJob() == job
            && piece.getAttempt() == attempt
            && piece.getRound() == turn.getRound()
            && piece.getSender() == solver
            && piece.getReceiver() >= 0
            && piece.getReceiver() < lines.length(),
        "an overlap file bears a wrong name");
    checkArgument(
        !piece.getData().isEmpty()
            && piece.getOffset() >= 0
            && piece.getOffset() < piece.getSize()
            && OverlapPieces.end(piece) <= piece.getSize()
            && piece.getSize() <= largestFile,
        "an overlap file has a wrong size");
  }

  void upload(OverlapFile file) {
    Piece name = file.name;
    var upload = matrix.upload(name.getSender(), name.getReceiver(), name.getRound(), file);
    switch (upload) {
      case RECEIVED -> download(List.of(file));
      case PARKED -> spool.parked.increment();
      case DROPPED -> file.release();
    }
    if (upload != StatusMatrix.Upload.DROPPED) {
      spool.files.increment();
      spool.bytes.increment((double) name.getSize());
    }
  }

  void enter(int solver, long round, Tally tally) {
    residuals.enter(solver, round, tally).map(this::message).ifPresent(this::endRound);
  }

  void fail(String why) {
    onFault.accept(why);
  }

  private void endRound(ToSolver total) {
    long start = roundStart;
    roundStart = System.nanoTime();
    for (int i = 0; i < lines.length(); i++) {
      Line line = lines.get(i);
      if (line != null) {
        line.outbox.send(total);
      }
    }
    spool.rounds.record(roundStart - start, TimeUnit.NANOSECONDS);
  }

  private void download(List<OverlapFile> files) {
    for (OverlapFile file : files) {
      Line line = lines.get(file.name.getReceiver());
      if (line != null) {
        line.outbox.send(file.download(onFault));
      }
    }
  }

  private ToSolver message(ResidualArray.Combined combined) {
    var tally = UnsafeByteOperations.unsafeWrap(combined.tally().toBytes());
    var total = Total.newBuilder().setJob(job).setAttempt(attempt).setRound(combined.round());
    return ToSolver.newBuilder().setTotal(total.setTally(tally)).build();
  }
}
