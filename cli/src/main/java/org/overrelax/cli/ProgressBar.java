package org.overrelax.cli;

import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Progress;

/** One line that shows how far the error has fallen towards its goal. */
final class ProgressBar implements Consumer<Progress> {
  private static final int WIDTH = 30;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream terminal;
  private final LongSupplier clock;
  private long drawn;
  private double worst;

  ProgressBar(PrintStream terminal, LongSupplier clock) {
    this.terminal = terminal;
    this.clock = clock;
    drawn = clock.getAsLong();
  }

  /** The same engine, drawing a bar on standard error if a person is at the terminal. */
  static Engine around(Engine engine) {
    // The launcher tells, as Java knows only whether standard input and output are a terminal.
    if (!Boolean.getBoolean("overrelax.terminal")) {
      return engine;
    }
    return (problem, options, listener) -> {
      var bar = new ProgressBar(System.err, System::nanoTime);
      try {
        return engine.solve(problem, options, bar.andThen(listener));
      } finally {
        bar.erase();
      }
    };
  }

  @Override
  public synchronized void accept(Progress progress) {
    if (Double.isFinite(progress.residual())) {
      worst = Math.max(worst, progress.residual());
    }
    if (clock.getAsLong() - drawn < REDRAW_NANOS) {
      return;
    }
    drawn = clock.getAsLong();
    // The error falls geometrically, so its logarithm moves at an even pace.
    double share = Math.log(worst / progress.residual()) / Math.log(worst / progress.goal());
    int filled = Math.clamp(Math.round(share * WIDTH), 0, WIDTH);
    terminal.printf(
        "%s[%s%s] iteration %,d, error %.1e",
        ERASE_LINE,
        "#".repeat(filled),
        ".".repeat(WIDTH - filled),
        progress.iteration(),
        progress.residual());
    terminal.flush();
  }

  synchronized void erase() {
    terminal.print(ERASE_LINE);
    terminal.flush();
  }
}
