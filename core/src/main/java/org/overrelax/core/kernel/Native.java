package org.overrelax.core.kernel;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * Native memory by address. One constant segment spans it all, so the compiler folds away the
 * checks on a segment's kind, owner and lifetime, and kernels compile sooner and smaller.
 */
public final class Native {
  @SuppressWarnings("restricted")
  static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** No address has other bits set. Knowing so, the compiler drops the segment's bounds check. */
  private static final long ADDRESS_BITS = (1L << 62) - 1;

  static {
    // Loading a second kind of segment later would discard all the code compiled for this one.
    var _ = MemorySegment.ofArray(new int[0]);
  }

  private Native() {}

  public static double get(long address) {
    return ALL.get(JAVA_DOUBLE_UNALIGNED, address & ADDRESS_BITS);
  }

  public static void set(long address, double value) {
    ALL.set(JAVA_DOUBLE_UNALIGNED, address & ADDRESS_BITS, value);
  }

  static int getInt(long array, int index) {
    return ALL.get(JAVA_INT_UNALIGNED, (array & ADDRESS_BITS) + (long) Integer.BYTES * index);
  }

  public static void read(long address, double[] into, int count) {
    read(address, into, 0, count);
  }

  public static void read(long address, double[] into, int from, int count) {
    MemorySegment.copy(ALL, JAVA_DOUBLE_UNALIGNED, address, into, from, count);
  }

  public static void read(long address, int[] into) {
    MemorySegment.copy(ALL, JAVA_INT_UNALIGNED, address, into, 0, into.length);
  }

  public static void write(double[] values, int count, long address) {
    MemorySegment.copy(values, 0, ALL, JAVA_DOUBLE_UNALIGNED, address, count);
  }

  public static MemorySegment view(long address, long bytes) {
    return ALL.asSlice(address, bytes);
  }
}
