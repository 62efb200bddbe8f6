package org.overrelax.mpi;

import java.time.Duration;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** Times a rank's own work, and reports the seconds of it in an iteration a few times a second. */
final class Pacer {
  private static final long LAP_NANOS = Duration.ofMillis(300).toNanos();

  private final LongSupplier waitedNanos;
  private final DoubleConsumer report;
  private boolean running;
  private long startedAt;
  private long waitedBefore;
  private int iterationsBefore;

  Pacer(LongSupplier waitedNanos, DoubleConsumer report) {
    this.waitedNanos = waitedNanos;
    this.report = report;
  }

  void reach(int iteration) {
    long now = System.nanoTime();
    if (running) {
      if (now - startedAt < LAP_NANOS) {
        return;
      }
      long busy = now - startedAt - (waitedNanos.getAsLong() - waitedBefore);
      report.accept((double) busy / 1e9 / (iteration - iterationsBefore));
    }
    running = true;
    startedAt = now;
    waitedBefore = waitedNanos.getAsLong();
    iterationsBefore = iteration;
  }

  /** Drops the lap under way, whose time has gone on something else. */
  void interrupt() {
    running = false;
  }
}
