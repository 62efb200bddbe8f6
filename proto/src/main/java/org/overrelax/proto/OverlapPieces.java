package org.overrelax.proto;

import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Status;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.overrelax.proto.v1.Piece;

/** An overlap file on the wire: pieces that each name the file, and carry a checksum. */
public final class OverlapPieces {
  private OverlapPieces() {}

  /** Copies a payload into pieces, whose job, attempt, round and parties are those of the name. */
  public static List<Piece> cut(Piece name, MemorySegment payload) {
    var pieces = new ArrayList<Piece>();
    long size = payload.byteSize();
    for (long offset = 0; offset < size; offset += Protocol.PIECE_BYTES) {
      byte[] data =
          payload
              .asSlice(offset, Math.min(Protocol.PIECE_BYTES, size - offset))
              .toArray(ValueLayout.JAVA_BYTE);
      Piece.Builder piece =
          name.toBuilder()
              .setSize(size)
              .setOffset(offset)
              .setData(UnsafeByteOperations.unsafeWrap(data));
      pieces.add(piece.setCrc32C(checksum(piece.build())).build());
    }
    return pieces;
  }

  /** Throws DATA_LOSS if the piece is not as its sender made it. */
  public static void verify(Piece piece) {
    if (piece.getCrc32C() != checksum(piece)) {
      throw Status.DATA_LOSS.withDescription("an overlap file is damaged").asRuntimeException();
    }
  }

  public static long end(Piece piece) {
    return piece.getOffset() + piece.getData().size();
  }

  private static int checksum(Piece piece) {
    return Protocol.checksum(
        piece.getData(),
        piece.getJob(),
        piece.getAttempt(),
        piece.getRound(),
        piece.getSender(),
        piece.getReceiver(),
        piece.getSize(),
        piece.getOffset());
  }
}
