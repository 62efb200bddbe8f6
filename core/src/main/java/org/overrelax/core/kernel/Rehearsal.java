package org.overrelax.core.kernel;

/** Calls the kernels until they are compiled. Before that they are a hundred times slower. */
public final class Rehearsal {
  /** Past the JVM's default threshold for its optimising compiler. */
  private static final int CALLS = 6000;

  private Rehearsal() {}

  /** Takes every branch, or the compiled code would be thrown away on meeting a new one. */
  public static void run() {
    int count = 2 * Stencil.BLOCK;
    try (var memory = new Memory()) {
      long in = memory.allocate(2048) + 256;
      long out = memory.allocate(1024);
      long stretches = memory.allocate(2L * Stretch.BYTES);
      int[] fields = new int[2 * Stretch.FIELDS];
      fields[Stretch.END] = 2 * Stencil.BLOCK_BYTES;
      Native.write(fields, stretches);
      for (int i = 0; i < CALLS; i++) {
        StencilKernels.uniform(
            stretches,
            stretches + 2 * Stretch.BYTES,
            in,
            in,
            in,
            in,
            64L * (i & 1),
            in,
            in,
            in,
            out,
            1,
            i & 2);
        StencilKernels.mixed(
            stretches,
            stretches + 2 * Stretch.BYTES,
            in,
            in,
            in,
            in,
            64L * (i & 1),
            in,
            in,
            in,
            out,
            1,
            i & 2);
      }
      for (int i = 0; i < CALLS; i++) {
        ArrayKernels.clear(out, count);
        ArrayKernels.combine(out, 1, in, 1, in, count);
        ArrayKernels.deal(in, in, out, out, 2 * count);
        ArrayKernels.spread(in, in, 1, out, out, count);
        ArrayKernels.survey(in, in, 0, 2, in, in, in, in, in, out);
      }
    }
  }
}
