package org.overrelax.server.relay;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.exchange.Tally;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Orders;
import org.overrelax.proto.v1.Piece;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.proto.v1.Turn;

/**
 * The coordinator's end of one solver's stream. Its transfer thread calls {@link #take} and {@link
 * #ended}; any thread may call the rest.
 */
public final class Line {
  private static final long LARGEST_REHEARSAL_FILE = 16 << 20;

  /** A solver's place in an attempt. */
  private record Seat(Relay relay, int solver) {}

  final Outbox<ToSolver> outbox;
  private final OverlapSpool spool;

  private final AtomicBoolean heard = new AtomicBoolean();
  private volatile @Nullable Seat seat;
  private volatile boolean closed;
  private @Nullable OverlapFile arriving;
  private @Nullable Seat rehearsal;
  private int rehearsals;

  public Line(Outbox<ToSolver> outbox, OverlapSpool spool) {
    this.outbox = outbox;
    this.spool = spool;
  }

  public void sit(Relay relay, int solver) {
    seat = new Seat(relay, solver);
    relay.connect(solver, this);
  }

  public void stand() {
    seat = null;
  }

  public void send(Orders orders) {
    outbox.send(ToSolver.newBuilder().setOrders(orders).build());
  }

  public void hear() {
    heard.set(true);
  }

  /** Whether any message has come since this was last asked. */
  public boolean wasHeard() {
    return heard.getAndSet(false);
  }

  public void close(Status why) {
    closed = true;
    outbox.close(why);
  }

  public void take(Turn turn) {
    Seat place = turn.getJob() == Protocol.REHEARSAL ? rehearsal(turn.getAttempt()) : seat;
    if (closed || place == null || !place.relay().serves(turn)) {
      return; // From an attempt that is over.
    }
    Relay relay = place.relay();
    try {
      turn.getPiecesList().forEach(OverlapPieces::verify);
      relay.confirm(place.solver(), turn.getRound());
      for (Piece piece : turn.getPiecesList()) {
        relay.check(place.solver(), turn, piece);
        assemble(piece, relay);
      }
      if (!turn.getTally().isEmpty()) {
        relay.enter(
            place.solver(), turn.getRound(), Tally.fromBytes(turn.getTally().toByteArray()));
      }
    } catch (StatusRuntimeException e) {
      close(e.getStatus()); // The solver reconnects, and sends its round again.
    } catch (IllegalArgumentException e) {
      relay.fail("a round was refused: " + e.getMessage());
    } catch (IOException e) {
      relay.fail("the coordinator's disk cannot take an overlap file: " + e.getMessage());
    }
  }

  public void ended() {
    close(Status.UNAVAILABLE);
    endRehearsal();
    dropArriving();
  }

  /** A solver numbers its rehearsals, and each new one ends the last. */
  private @Nullable Seat rehearsal(int number) {
    if (number > rehearsals && !closed) {
      endRehearsal();
      rehearsals = number;
      var relay =
          new Relay(
              Protocol.REHEARSAL,
              number,
              1,
              LARGEST_REHEARSAL_FILE,
              spool,
              why -> close(Status.UNAVAILABLE.withDescription(why)));
      relay.connect(0, this);
      rehearsal = new Seat(relay, 0);
    }
    return rehearsal;
  }

  private void endRehearsal() {
    if (rehearsal != null) {
      rehearsal.relay().close();
    }
  }

  private void assemble(Piece piece, Relay relay) throws IOException {
    if (piece.getOffset() == 0) {
      dropArriving();
      arriving = new OverlapFile(piece, spool);
    }
    if (arriving != null && arriving.add(piece)) {
      relay.upload(arriving);
      arriving = null;
    }
  }

  private void dropArriving() {
    if (arriving != null) {
      arriving.release();
      arriving = null;
    }
  }
}
