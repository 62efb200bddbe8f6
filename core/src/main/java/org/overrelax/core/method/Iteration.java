package org.overrelax.core.method;

import org.overrelax.core.job.Status;

/** A method, set up on one part's equations. */
public interface Iteration {
  /** Improves x until the course says to stop. */
  Status run();

  /** The relaxation factor in use. */
  double omega();
}
