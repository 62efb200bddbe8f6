package org.overrelax.cli;

import java.util.function.ToIntFunction;
import org.overrelax.core.job.Engine;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.core.solve.Solver;
import picocli.CommandLine.Command;

/** Chooses where solve, tortuosity and capacitance do their solving. A mixin. */
@Command
final class EngineOptions {
  /** Lends the engine to a command, for any number of solves, and returns its exit status. */
  int run(JobOptions job, ToIntFunction<Engine> command) {
    Solver.warmUp();
    int threads = job.threads().orElse(Runtime.getRuntime().availableProcessors());
    return command.applyAsInt(new LocalEngine(threads));
  }
}
