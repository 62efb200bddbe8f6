package org.overrelax.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sor solver-mpi}. */
@Command(name = "solver-mpi", description = "Under mpirun: lend a cluster to a fleet.")
final class MpiSolverCommand implements Callable<Integer> {
  @Mixin private final SolverOptions solver = new SolverOptions();
  @Mixin private final MpiOptions mpi = new MpiOptions();

  @Option(
      names = "--threads",
      converter = Arguments.Threads.class,
      paramLabel = "N",
      description = "For each rank. Default: the ranks on a host share its processors.")
  private @Nullable Integer threads;

  @Override
  public Integer call() {
    return mpi.run(JobOptions.optional(threads), solver::serve);
  }
}
