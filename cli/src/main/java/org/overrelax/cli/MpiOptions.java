package org.overrelax.cli;

import com.google.common.base.Strings;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.mpi.Cluster;
import org.overrelax.mpi.MpiJob;
import org.overrelax.mpi.binding.Launch;
import picocli.CommandLine.Option;

/** The options of a command that runs under mpirun. A mixin. */
final class MpiOptions {
  @Option(
      names = "--mpi-library",
      paramLabel = "FILE",
      defaultValue = "${env:SOR_MPI_LIBRARY}",
      description = "Under mpirun: the library to call. Default: the launcher's own.")
  private @Nullable String library;

  @Option(
      names = "--rank-timeout",
      converter = Arguments.Seconds.class,
      paramLabel = "SECONDS",
      description = "Under mpirun: end the job if a rank is silent this long. Default: 15.")
  private int patience = 15;

  static Optional<Launch> launch() {
    return Launch.of(System.getenv());
  }

  /** Whether this is a rank that leaves it to rank 0 to speak. */
  static boolean isFollower() {
    return launch().filter(launch -> launch.rank() > 0).isPresent();
  }

  /** Makes this process a rank. Only rank 0 runs {@code leader}. Returns the exit status. */
  int run(OptionalInt threads, ToIntFunction<Cluster> leader) {

    Launch launch =
        launch()
            .orElseThrow(() ->
                new BadInputException(
                    "no MPI launcher started this process; put 'mpirun -n P' or"
                        + " 'srun --mpi=pmix' before it, or use 'sor solver' on one machine"));
    return new MpiJob(
            launch,
            Optional.ofNullable(Strings.emptyToNull(library)),
            threads,
            Duration.ofSeconds(patience))
        .run(leader);
  }
}
