package org.overrelax.core.solve;

import java.util.Optional;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.PlaneSource;

/** Solves one part of a job. */
public final class Solver {
  private Solver() {}

  /**
   * Reads each of the part's own planes of {@code inputs} once, in order, from this thread, before
   * the first round; then those of {@code resume} likewise, after set-up. A problem with no
   * solution throws BadInputException on every part.
   */
  @SuppressWarnings("DoNotCallSuggester")
  public static Part solve(
      Job job,
      Exchange exchange,
      int threads,
      PlaneSource inputs,
      Optional<Checkpoint> resume,
      Monitor monitor) {
    throw new UnsupportedOperationException();
  }

  /** Starts compiling the kernels in the background. Call it as early as a solve is foreseen. */
  public static void warmUp() {}
}
