package org.overrelax.core.level;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;

/**
 * A number for each node in a window. Kernels read past the ends of rows and planes and multiply
 * what they find by zero, so a spare plane lies at each end, and every element stays finite.
 */
public final class Values implements Cargo {
  final Window window;

  /** How many planes of the overlap agree with their owners'. The same on every part. */
  int fresh;

  private final int origin;
  private final long[] offsets;
  private final long base;

  Values(Window window, long[] offsets, Memory memory) {
    this.window = window;
    this.offsets = offsets;
    origin = window.first() - 1;
    base = memory.allocate(offsets[offsets.length - 1]);
    fresh = window.depth();
  }

  /** Zeros for a level that has no extra nodes, and need not exist yet. */
  public static Values onCells(Shape shape, Window window, Memory memory) {
    long[] offsets = new long[window.end() - window.first() + 3];
    Arrays.setAll(offsets, i -> i * Level.stride(shape, 0));
    return new Values(window, offsets, memory);
  }

  /** The address of a plane. */
  public long at(int plane) {
    return base + offsets[plane - origin];
  }

  /** Says that the part's own planes were written from outside a pipeline. */
  public void changed() {
    fresh = 0;
  }

  @Override
  public MemorySegment bytes(int plane) {
    return Native.view(at(plane), at(plane + 1) - at(plane));
  }

  @Override
  public void accept(int plane, MemorySegment bytes) {
    bytes(plane).copyFrom(bytes);
  }
}
