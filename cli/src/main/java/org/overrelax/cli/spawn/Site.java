package org.overrelax.cli.spawn;

import java.util.List;

/** Somewhere that solvers of one fleet can be started. */
public interface Site {
  /**
   * Starts solvers.
   *
   * @param sor the command, as it is called there
   * @param options for the solver, beside its token
   */
  List<Reply> start(String sor, List<String> options);

  /** Stops the solvers that {@link #start} started for this fleet, and no others. */
  List<Reply> stop();
}
