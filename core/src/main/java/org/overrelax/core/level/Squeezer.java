package org.overrelax.core.level;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;
import org.overrelax.core.exchange.Pieces.Piece;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;

/**
 * Leaves out of pieces the words that are zero, as those of inactive cells and padding are. A
 * squeezed piece has the complement of its channel. Its body is the size of the whole one, a bit
 * for each word, and the words that are not zero.
 */
final class Squeezer implements AutoCloseable {
  private static final ValueLayout.OfLong WORD =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  /** The bytes that one word of bits stands for. */
  private static final int RUN = Long.SIZE * Long.BYTES;

  /** A piece that keeps more of its size than this is not worth expanding again. */
  private static final double WORTHWHILE = 0.9;

  private final Memory memory = new Memory();
  private MemorySegment workspace = MemorySegment.NULL;

  /** The new bodies are valid until the next call of either method. */
  void squeeze(List<Piece> pieces) {
    reserve(pieces.stream().mapToLong(p -> p.byteSize() + headerSize(p.byteSize())).sum());
    long used = 0;
    for (int i = 0; i < pieces.size(); i++) {
      MemorySegment whole = pieces.get(i).body();
      if (whole.byteSize() % Long.BYTES == 0 && showsZeros(whole)) {
        long size = squeeze(whole, workspace.asSlice(used));
        if (size < WORTHWHILE * (double) whole.byteSize()) {
          pieces.set(i, complement(pieces.get(i), workspace.asSlice(used, size)));
          used += size;
        }
      }
    }
  }

  /** A sample spares a dense piece the pass. Its prime stride falls in step with no rows. */
  private static boolean showsZeros(MemorySegment whole) {
    for (long at = 0; at < whole.byteSize(); at += 13 * Long.BYTES) {
      if (whole.get(WORD, at) == 0) {
        return true;
      }
    }
    return false;
  }

  private static long squeeze(MemorySegment whole, MemorySegment into) {
    long size = whole.byteSize();
    into.set(WORD, 0, size);
    long end = headerSize(size);
    for (long run = 0; run < size; run += RUN) {
      int words = (int) Math.min(RUN, size - run) / Long.BYTES;
      long bits = 0;
      for (int i = 0; i < words; i++) {
        // No branch: in a porous medium none could be predicted.
        long word = whole.get(WORD, run + (long) i * Long.BYTES);
        long kept = (word | -word) >>> 63;
        into.set(WORD, end, word);
        end += kept * Long.BYTES;
        bits |= kept << i;
      }
      into.set(WORD, headerSize(run), bits);
    }
    return end;
  }

  /** The piece as it was before any squeezing, valid until the next call of either method. */
  Piece expand(Piece piece) {
    if (piece.channel() >= 0) {
      return piece;
    }
    MemorySegment squeezed = piece.body();
    long size = squeezed.get(WORD, 0);
    reserve(size);
    MemorySegment whole = workspace.asSlice(0, size).fill((byte) 0);
    long next = headerSize(size);
    for (long run = 0; run < size; run += RUN) {
      for (long bits = squeezed.get(WORD, headerSize(run)); bits != 0; bits &= bits - 1) {
        long at = run + (long) Long.numberOfTrailingZeros(bits) * Long.BYTES;
        whole.set(WORD, at, squeezed.get(WORD, next));
        next += Long.BYTES;
      }
    }
    return complement(piece, whole);
  }

  private static long headerSize(long wholeSize) {
    return Long.BYTES * (1 + Math.ceilDiv(wholeSize, RUN));
  }

  private static Piece complement(Piece piece, MemorySegment body) {
    return new Piece(
        piece.firstWanted(), piece.lastWanted(), ~piece.channel(), piece.plane(), body);
  }

  private void reserve(long bytes) {
    if (bytes > workspace.byteSize()) {
      memory.close();
      workspace = Native.view(memory.allocate(2 * bytes), 2 * bytes);
    }
  }

  @Override
  public void close() {
    memory.close();
  }
}
