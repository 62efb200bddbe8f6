package org.overrelax.standalone;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.v1.Piece;

/** Where one sender's overlap files land, round after round. */
final class Inbox {
  private final Arena arena;
  private MemorySegment buffer = MemorySegment.NULL;
  private long round;
  private long size;
  private long filled;

  Inbox(Arena arena) {
    this.arena = arena;
  }

  /** A piece of another round starts a new file. One that is not the file's next is ignored. */
  void add(Piece piece) {
    if (piece.getRound() != round) {
      if (buffer.byteSize() < piece.getSize()) {
        buffer = arena.allocate(Math.max(piece.getSize(), 2 * buffer.byteSize()), 64);
      }
      round = piece.getRound();
      size = piece.getSize();
      filled = 0;
    }
    if (piece.getOffset() == filled) {
      piece.getData().copyTo(buffer.asSlice(filled, piece.getData().size()).asByteBuffer());
      filled = OverlapPieces.end(piece);
    }
  }

  boolean hasFileOf(long number) {
    return round == number && filled == size;
  }

  MemorySegment file() {
    return buffer.asSlice(0, size);
  }
}
