package org.overrelax.mpi.binding;

import java.lang.foreign.MemorySegment;

/**
 * Native memory for messages. An arena would clear every buffer, and stop every thread to free one
 * that threads share.
 */
public final class Buffers {
  private static final MemorySegment MALLOC = C.function("malloc");
  private static final MemorySegment FREE = C.function("free");

  private Buffers() {}

  public static MemorySegment allocate(long bytes) {
    long address = C.call(MALLOC, Math.max(1, bytes));
    if (address == 0) {
      throw new OutOfMemoryError("no memory for a message of %,d bytes".formatted(bytes));
    }
    return C.memory(address, bytes);
  }

  public static void free(MemorySegment buffer) {
    C.call(FREE, buffer.address());
  }
}
