package org.overrelax.standalone;

import com.google.protobuf.UnsafeByteOperations;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.overrelax.core.exchange.Tally;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.Piece;
import org.overrelax.proto.v1.Turn;

/** The messages in which a solver says its part of a round. */
final class Turns {
  private Turns() {}

  /** A small round is one message. A large one opens with an empty turn, to start its downloads. */
  static List<FromSolver> of(
      Assignment assignment, long number, Map<Integer, MemorySegment> outgoing, Tally tally) {
    var turn =
        Turn.newBuilder()
            .setJob(assignment.getJob())
            .setAttempt(assignment.getAttempt())
            .setRound(number);
    var name =
        Piece.newBuilder()
            .setJob(turn.getJob())
            .setAttempt(turn.getAttempt())
            .setRound(number)
            .setSender(assignment.getPart());
    var turns = new ArrayList<FromSolver>();
    long held = 0;
    for (var payload : outgoing.entrySet()) {
      for (Piece piece :
          OverlapPieces.cut(name.setReceiver(payload.getKey()).build(), payload.getValue())) {
        held += piece.getData().size();
        if (held > Protocol.PIECE_BYTES / 4) {
          turns.add(FromSolver.newBuilder().setTurn(turn).build());
          turn.clearPieces();
          held = piece.getData().size();
        }
        turn.addPieces(piece);
      }
    }
    turn.setTally(UnsafeByteOperations.unsafeWrap(tally.toBytes()));
    turns.add(FromSolver.newBuilder().setTurn(turn).build());
    return turns;
  }
}
