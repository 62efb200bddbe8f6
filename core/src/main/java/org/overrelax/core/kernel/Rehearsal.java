package org.overrelax.core.kernel;

import java.lang.foreign.MemorySegment;

/** Calls the kernels until they are compiled. Before that they are a hundred times slower. */
public final class Rehearsal {
  /** Past the JVM's default threshold for its optimising compiler. */
  private static final int CALLS = 6000;

  private Rehearsal() {}

  /** Loops that look short in rehearsal would get no registers. */
  private static final int BLOCKS = 12;

  /** Takes every branch, or the compiled code would be thrown away on meeting a new one. */
  public static void run() {
    try (var memory = new Memory()) {
      long in = memory.allocate(8192) + 256;
      long out = memory.allocate(4096);
      stencils(in, out, memory);
      arrays(in, out);
    }
  }

  private static void stencils(long in, long out, Memory memory) {
    int[] fields = new int[BLOCKS * Stretch.FIELDS];
    for (int at = Stretch.END; at < fields.length; at += Stretch.FIELDS) {
      fields[at] = BLOCKS * Stencil.BLOCK_BYTES;
    }
    long first = memory.copy(MemorySegment.ofArray(fields));
    for (int i = 0; i < CALLS; i++) {
      long row = i % 2 * 64L;
      long few = first + (i % 3 == 0 ? 2L : 1L) * Stretch.BYTES;
      long all = first + (long) BLOCKS * Stretch.BYTES;
      StencilKernels.uniform(first, few, in, in, in, in, row, in, in, in, out, 1, i & 2);
      StencilKernels.mixed(first, all, in, in, in, in, row, in, in, in, out, 1, i & 2);
    }
  }

  private static void arrays(long in, long out) {
    int count = BLOCKS * Stencil.BLOCK;
    for (int i = 0; i < CALLS; i++) {
      ArrayKernels.clear(out, count);
      ArrayKernels.combine(out, 1, in, 1, in, count);
      ArrayKernels.deal(in, in, out, out, 2 * count);
      ArrayKernels.spread(in, in, 1, out, out, count);
      ArrayKernels.survey(in, in, 0, BLOCKS, in, in, in, in, in, out);
    }
  }
}
