package org.overrelax.cli;

import java.util.function.ToIntFunction;
import org.overrelax.core.job.Engine;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.core.solve.Solver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Chooses where solve, tortuosity and capacitance do their solving. A mixin. */
@Command
final class EngineOptions {
  @Mixin private final FleetOptions fleet = new FleetOptions();

  /** Lends the engine to a command, for any number of solves, and returns its exit status. */
  int run(JobOptions job, ToIntFunction<Engine> command) {
    int threads = job.threads().orElse(Runtime.getRuntime().availableProcessors());
    if (fleet.isChosen()) {
      return fleet.run(threads, command);
    }
    Solver.warmUp();
    return command.applyAsInt(new LocalEngine(threads));
  }
}
