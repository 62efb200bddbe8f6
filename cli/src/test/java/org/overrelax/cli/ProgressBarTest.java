package org.overrelax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.overrelax.core.job.Progress;

class ProgressBarTest {
  @Test
  void fillsByDecadesAndStaysQuietForAQuickJob() {
    var screen = new ByteArrayOutputStream();
    var clock = new AtomicLong();
    var bar = new ProgressBar(new PrintStream(screen, true, UTF_8), clock::get);
    bar.accept(new Progress(0, 1, 1e-6));
    assertEquals("", screen.toString(UTF_8));
    clock.addAndGet(1_000_000_000);
    bar.accept(new Progress(4, 1e-2, 1e-6));
    assertEquals(
        "\r\033[K[##########....................] iteration 4, error %.1e".formatted(1e-2),
        screen.toString(UTF_8));
  }
}
