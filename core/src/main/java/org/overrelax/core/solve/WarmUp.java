package org.overrelax.core.solve;

import java.util.concurrent.atomic.AtomicBoolean;
import org.overrelax.core.kernel.Kernels;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Stencil;

/** Gets the kernels compiled while a problem is still being read. */
final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  static void start() {
    if (!STARTED.getAndSet(true)) {
      Thread.ofPlatform().daemon().name("sor-warm-up").start(WarmUp::exerciseKernels);
    }
  }

  /** Takes every branch, or the compiled code would be thrown away on meeting a new one. */
  private static void exerciseKernels() {
    int count = 2 * Stencil.BLOCK;
    int[] table = new int[2 + Stencil.RECORD];
    table[0] = 2;
    table[1] = 2;
    try (var memory = new Memory()) {
      long in = memory.allocate(1024) + 256;
      long out = memory.allocate(1024);
      for (int i = 0; i < Integer.getInteger("warm", 6000); i++) {
        Kernels.stencil(
            table, in, table, in, 0, count, in, in, 64L * (i & 1), in, in, in, out, 1, i & 2);
        Kernels.combine(out, 1, in, 1, in, count);
        Kernels.survey(table, in, 0, count, in, in, in, in, in, out);
      }
    }
  }
}
