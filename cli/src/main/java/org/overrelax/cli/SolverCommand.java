package org.overrelax.cli;

import java.util.concurrent.Callable;
import org.overrelax.core.local.Machine;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.solve.Solver;
import org.overrelax.standalone.Crew;
import org.overrelax.standalone.LentCrew;
import org.overrelax.standalone.Workstation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sor solver}. */
@Command(name = "solver", description = "Lend this machine to a fleet.")
final class SolverCommand implements Callable<Integer> {
  @Mixin private final SolverOptions solver = new SolverOptions();

  @Option(
      names = "--threads",
      converter = Arguments.Threads.class,
      paramLabel = "N",
      description = "Default: one for each processor.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--cpu-share",
      paramLabel = "SHARE",
      description = "The share of those threads' CPU time that jobs may use. Default: 1.")
  private double share = 1;

  @Override
  public Integer call() {

    if (!(share >= 0.001 && share <= 1)) {
      throw new BadInputException("--cpu-share is " + share + "; it must be from 0.001 to 1");
    }
    Solver.warmUp();
    Crew crew = new Workstation(threads, Machine::availableMemory);
    return solver.serve(share < 1 ? new LentCrew(crew, () -> share) : crew);
  }
}
