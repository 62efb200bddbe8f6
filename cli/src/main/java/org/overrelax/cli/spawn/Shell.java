package org.overrelax.cli.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs other programs, and writes words for a shell to read. */
public final class Shell {
  /** Longer than a solver is given to hand its planes back. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private Shell() {}

  /** Text that a POSIX shell reads back as exactly these words. */
  public static String quote(List<String> words) {
    return words.stream().map(w -> "'" + w.replace("'", "'\\''") + "'").collect(joining(" "));
  }

  static Reply run(String subject, List<String> command, String input) {
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
          .execute(process::destroyForcibly);
      try (var in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      } catch (IOException _) {
        // It ended without reading; its output and status say why.
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      int status = process.onExit().join().exitValue();
      return new Reply(
          subject,
          status == 0,
          output.isEmpty() && status != 0 ? command.getFirst() + " ended with " + status : output);
    } catch (IOException e) {
      return new Reply(subject, false, String.valueOf(e.getMessage()));
    }
  }
}
