package org.overrelax.core.job;

import java.util.Locale;

/** Why a job stopped. */
public enum Status {
  CONVERGED,
  ITERATION_LIMIT,
  /** The error had stopped falling, or could not be told, before it met the tolerance. */
  STALLED,
  DIVERGED,
  CANCELLED,
  FAILED;

  /** The name in reports, such as {@code iteration-limit}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
