package org.overrelax.core.toml;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Status;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Problem;

/** A folder in which a test writes problem files, as a user would, and solves them. */
public abstract class Desk {
  protected Path folder;

  @BeforeEach
  void makeFolder(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("my models"));
  }

  protected Path file(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected ProblemFile read(String toml) {
    return ProblemFile.read(file("problem.toml", toml));
  }

  protected static Result solve(Problem problem) {
    Result result =
        new LocalEngine(1).solve(problem, Options.DEFAULT.withTolerance(1e-11), _ -> {});
    assertEquals(Status.CONVERGED, result.outcome().status());
    return result;
  }

  protected static void assertRefused(Executable action, String... words) {
    String message = assertThrows(BadInputException.class, action).getMessage();
    for (String word : words) {
      assertTrue(message.contains(word), () -> "'" + word + "' is not in: " + message);
    }
  }
}
