package org.overrelax.core.exchange;

import static com.google.common.base.Preconditions.checkArgument;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * The layout of a payload: pieces end to end, each a 32-byte header and a body padded to 8 bytes. A
 * piece is addressed to the owners of a range of the job's planes, so a cluster's first rank can
 * route it without knowing what it holds. Order and repeats do not matter.
 */
public final class Pieces {
  private static final int HEADER = 32;
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private Pieces() {}

  /**
   * One plane of one kind of data.
   *
   * @param firstWanted with {@code lastWanted}, the planes whose owners want it, both included
   * @param channel which of the round's requests it answers
   */
  public record Piece(int firstWanted, int lastWanted, int channel, int plane, MemorySegment body) {
    public boolean isWantedBy(Slabs slabs, int part) {
      return slabs.size(part) > 0 && slabs.from(part) <= lastWanted && slabs.to(part) > firstWanted;
    }

    /** With its header and padding. */
    public long byteSize() {
      return HEADER + (body.byteSize() + 7 & -8);
    }

    /** Writes the piece at an offset, and returns the offset after it. */
    public long writeTo(MemorySegment payload, long at) {
      payload.set(LONG, at, byteSize() - HEADER);
      payload.set(INT, at + 8, firstWanted);
      payload.set(INT, at + 12, lastWanted);
      payload.set(INT, at + 16, channel);
      payload.set(INT, at + 20, plane);
      payload.set(LONG, at + 24, body.byteSize());
      MemorySegment.copy(body, 0, payload, at + HEADER, body.byteSize());
      payload.asSlice(at + HEADER + body.byteSize(), -body.byteSize() & 7).fill((byte) 0);
      return at + byteSize();
    }
  }

  /** The pieces of a payload. Their bodies are views of it. */
  public static List<Piece> split(MemorySegment payload) {
    var pieces = new ArrayList<Piece>();
    for (long at = 0; at < payload.byteSize(); at += pieces.getLast().byteSize()) {
      var piece =
          new Piece(
              payload.get(INT, at + 8),
              payload.get(INT, at + 12),
              payload.get(INT, at + 16),
              payload.get(INT, at + 20),
              payload.asSlice(at + HEADER, payload.get(LONG, at + 24)));
      checkArgument(piece.byteSize() == HEADER + payload.get(LONG, at), "a piece is damaged");
      pieces.add(piece);
    }
    return pieces;
  }
}
