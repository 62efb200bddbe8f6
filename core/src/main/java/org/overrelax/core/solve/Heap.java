package org.overrelax.core.solve;

/**
 * Set-up can leave gigabytes of garbage, which the JVM keeps until its heap is full. An idle solver
 * would then hold the memory that its next job waits for.
 */
final class Heap {
  /** The launcher sets it. Another program's heap is not ours to collect. */
  private static final boolean OURS = Boolean.getBoolean("overrelax.ownHeap");

  private static final long TRIFLE = 256 << 20;

  private Heap() {}

  static void trim() {
    if (OURS && Runtime.getRuntime().totalMemory() > TRIFLE) {
      System.gc();
    }
  }
}
