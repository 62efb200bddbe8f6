package org.overrelax.cli;

import java.nio.file.Path;
import java.util.function.ToIntFunction;
import org.overrelax.core.job.Engine;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.solve.Solver;
import org.overrelax.mpi.Cluster;
import org.overrelax.mpi.ClusterEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Chooses where solve, tortuosity and capacitance do their solving. A mixin. */
@Command
final class EngineOptions {
  @Mixin private final FleetOptions fleet = new FleetOptions();
  @Mixin private final MpiOptions mpi = new MpiOptions();
  @Mixin private final ResumeOptions resume = new ResumeOptions();

  @Option(
      names = "--scratch",
      paramLabel = "DIR",
      description =
          "Under mpirun: where rank 0 gathers the solution. Default: $TMPDIR or /var/tmp.")
  private Path scratch = Arguments.pathInEnvironment("TMPDIR").orElse(Path.of("/var/tmp"));

  /** Lends the engine to a command, for any number of solves, and returns its exit status. */
  int run(JobOptions job, ToIntFunction<Engine> work) {
    ToIntFunction<Engine> command = engine -> work.applyAsInt(ProgressBar.around(engine));
    if (MpiOptions.launch().isPresent()) {
      return mpi.run(job.threads(), ranks -> command.applyAsInt(engineOf(ranks)));
    }
    int threads = job.threads().orElse(Runtime.getRuntime().availableProcessors());
    if (fleet.isChosen()) {
      return fleet.run(threads, command);
    }
    Solver.warmUp();
    return command.applyAsInt(resume.around(new LocalEngine(threads)));
  }

  private Engine engineOf(Cluster ranks) {
    if (fleet.isChosen()) {
      throw new BadInputException("under mpirun the ranks solve; leave out --solvers and --join");
    }
    return resume.around(new ClusterEngine(ranks, scratch));
  }
}
