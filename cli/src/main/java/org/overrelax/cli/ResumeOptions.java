package org.overrelax.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overrelax.cli.resume.ResumingEngine;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Resumable;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Home;
import picocli.CommandLine.Option;

/** Where a solve with no coordinator keeps its checkpoints. A mixin. */
final class ResumeOptions {
  @Option(
      names = "--checkpoints",
      paramLabel = "DIR",
      description =
          "Where a long solve keeps its checkpoint, or 'none'. Default: ~/.cache/overrelax.")
  private @Nullable Path given;

  Engine around(Resumable engine) {
    if (given != null && given.toString().equals("none")) {
      return engine;
    }
    return new ResumingEngine(engine, folder(), System.err::println);
  }

  /** A folder that the user names is checked now, not at the first checkpoint of a long solve. */
  private Path folder() {
    if (given == null) {
      return Arguments.pathInEnvironment("XDG_CACHE_HOME")
          .orElse(Home.expand("~/.cache"))
          .resolve("overrelax");
    }
    Path nearest = given.toAbsolutePath();
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    if (!Files.isDirectory(nearest) || !Files.isWritable(nearest)) {
      throw new BadInputException(
          "cannot keep checkpoints in %s: %s is not a writable folder".formatted(given, nearest));
    }
    return given;
  }
}
