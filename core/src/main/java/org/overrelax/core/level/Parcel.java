package org.overrelax.core.level;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Arrays packed end to end for another part, each after its length, and read back in order. */
public final class Parcel {
  private final MemorySegment bytes;
  private long at;

  public Parcel(MemorySegment bytes) {
    this.bytes = bytes;
  }

  public static MemorySegment of(MemorySegment... arrays) {
    long size = 0;
    for (MemorySegment array : arrays) {
      size += Long.BYTES + array.byteSize();
    }
    var bytes = MemorySegment.ofArray(new long[Math.toIntExact((size + 7) / 8)]);
    long at = 0;
    for (MemorySegment array : arrays) {
      bytes.set(JAVA_LONG_UNALIGNED, at, array.byteSize());
      MemorySegment.copy(array, 0, bytes, at + Long.BYTES, array.byteSize());
      at += Long.BYTES + array.byteSize();
    }
    return bytes;
  }

  public MemorySegment next() {
    MemorySegment array = bytes.asSlice(at + Long.BYTES, bytes.get(JAVA_LONG_UNALIGNED, at));
    at += Long.BYTES + array.byteSize();
    return array;
  }

  public byte[] bytes() {
    return next().toArray(JAVA_BYTE);
  }

  public int[] ints() {
    return next().toArray(JAVA_INT_UNALIGNED);
  }

  public long[] longs() {
    return next().toArray(JAVA_LONG_UNALIGNED);
  }

  public double[] doubles() {
    return next().toArray(JAVA_DOUBLE_UNALIGNED);
  }
}
