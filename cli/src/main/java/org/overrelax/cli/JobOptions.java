package org.overrelax.cli;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.job.Aim;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import picocli.CommandLine.Option;

/** The options that say how to solve. A mixin. */
final class JobOptions {

  @Option(
      names = "--method",
      paramLabel = "multigrid|sor",
      description = "Multigrid (the default) or classic red-black SOR.")
  private Method method = Method.MULTIGRID;

  @Option(
      names = "--omega",
      paramLabel = "W",
      description = "The relaxation factor, between 0 and 2. Default: found by the method.")
  private @Nullable Double omega;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The error allowed in u, as a share of its range. Default: 1e-8.")
  private double tolerance = Options.DEFAULT_TOLERANCE;

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Stop short after N iterations.")
  private @Nullable Integer maxIterations;

  @Option(
      names = "--overlap",
      paramLabel = "N",
      description = "Planes that solvers trade in a round. Default: chosen from the link.")
  private @Nullable Integer overlap;

  @Option(
      names = "--cut-axis",
      paramLabel = "x|y|z",
      description =
          "Cut slabs along this axis, as a pinned job does. Default: chosen from the grid.")
  private @Nullable Direction cut;

  @Option(
      names = "--threads",
      converter = Arguments.Threads.class,
      paramLabel = "N",
      description = "Threads to solve with. Default: one for each processor.")
  private @Nullable Integer threads;

  Options options() {
    return new Options(
        method,
        omega == null ? OptionalDouble.empty() : OptionalDouble.of(omega),
        tolerance,
        optional(maxIterations),
        optional(overlap),
        cut == null ? OptionalInt.empty() : OptionalInt.of(cut.axis()),
        Aim.FIELD);
  }

  /** Empty if the user left the choice to the engine. */
  OptionalInt threads() {
    return optional(threads);
  }

  static OptionalInt optional(@Nullable Integer value) {
    return value == null ? OptionalInt.empty() : OptionalInt.of(value);
  }
}
