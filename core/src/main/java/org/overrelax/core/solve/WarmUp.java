package org.overrelax.core.solve;

import java.util.concurrent.atomic.AtomicBoolean;
import org.overrelax.core.kernel.Rehearsal;

/** Gets the kernels compiled while a problem is still being read. */
final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  static void start() {
    if (!STARTED.getAndSet(true)) {
      Thread.ofPlatform().daemon().name("sor-warm-up").start(Rehearsal::run);
    }
  }
}
