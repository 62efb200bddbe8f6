package org.overrelax.cli;

import java.nio.file.Path;
import org.overrelax.cli.resume.ResumingEngine;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Resumable;
import picocli.CommandLine.Option;

/** Where a solve with no coordinator keeps its checkpoints. A mixin. */
final class ResumeOptions {
  @Option(
      names = "--checkpoints",
      paramLabel = "DIR",
      description =
          "Where a long solve keeps its checkpoint, or 'none'. Default: ~/.cache/overrelax.")
  private Path folder =
      Path.of(
          System.getenv()
              .getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"),
          "overrelax");

  Engine around(Resumable engine) {
    return folder.toString().equals("none")
        ? engine
        : new ResumingEngine(engine, folder, System.err::println);
  }
}
