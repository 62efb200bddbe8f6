package org.overrelax.core.kernel;

/** Calls the kernels until they are compiled. Before that they are a hundred times slower. */
public final class Rehearsal {
  /** Past the JVM's default threshold for its optimising compiler. */
  private static final int CALLS = 6000;

  private Rehearsal() {}

  /** Loops that look short in rehearsal would get no registers. */
  private static final int BLOCKS = 12;

  /** Takes every branch, or the compiled code would be thrown away on meeting a new one. */
  public static void run() {
    int count = BLOCKS * Stencil.BLOCK;
    try (var memory = new Memory()) {
      long in = memory.allocate(8192) + 256;
      long out = memory.allocate(4096);
      long first = memory.allocate((long) BLOCKS * Stretch.BYTES);
      long last = first + (long) BLOCKS * Stretch.BYTES;
      int[] fields = new int[BLOCKS * Stretch.FIELDS];
      fields[Stretch.END] = BLOCKS * Stencil.BLOCK_BYTES;
      fields[Stretch.FIELDS + Stretch.END] = BLOCKS * Stencil.BLOCK_BYTES;
      Native.write(fields, first);
      for (int i = 0; i < CALLS; i++) {
        long row = 64L * (i & 1);
        long second = first + Stretch.BYTES;
        StencilKernels.uniform(
            first,
            second + (i & 4) / 4L * Stretch.BYTES,
            in,
            in,
            in,
            in,
            row,
            in,
            in,
            in,
            out,
            1,
            i & 2);
        StencilKernels.mixed(first, last, in, in, in, in, row, in, in, in, out, 1, i & 2);
      }
      for (int i = 0; i < CALLS; i++) {
        ArrayKernels.clear(out, count);
        ArrayKernels.combine(out, 1, in, 1, in, count);
        ArrayKernels.deal(in, in, out, out, 2 * count);
        ArrayKernels.spread(in, in, 1, out, out, count);
        ArrayKernels.survey(in, in, 0, BLOCKS, in, in, in, in, in, out);
      }
    }
  }
}
