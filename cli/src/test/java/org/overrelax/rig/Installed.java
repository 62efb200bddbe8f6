package org.overrelax.rig;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The outside programs that tests run. Without one a test is skipped, or under CI fails. */
public final class Installed {
  private Installed() {}

  public static Path program(String name, String debianPackage) {
    return Pattern.compile(":")
        .splitAsStream(System.getenv("PATH") + ":/usr/sbin")
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> lacking(name + " (apt-get install " + debianPackage + ")"));
  }

  public static Path lacking(String what) {
    String test =
        StackWalker.getInstance()
            .walk(frames -> frames.filter(f -> f.getClassName().matches(".*(Test|IT)")).toList())
            .stream()
            .map(frame -> frame.getFileName() + ": " + frame.getMethodName())
            .reduce("a test", (_, outer) -> outer);
    String message = test + " needs " + what;
    if (System.getenv("CI") != null) {
      return fail(message);
    }
    System.err.println("SKIPPED: " + message);
    return abort(message);
  }
}
