package org.overrelax.cli;

import org.overrelax.core.job.Status;

/** The exit statuses of every command. */
final class Exit {
  static final int OK = 0;
  static final int FAILURE = 1;
  static final int BAD_INPUT = 2;
  static final int STOPPED_SHORT = 3;

  private Exit() {}

  static int of(Status status) {
    return switch (status) {
      case CONVERGED -> OK;
      case ITERATION_LIMIT, STALLED, DIVERGED, CANCELLED -> STOPPED_SHORT;
      case FAILED -> FAILURE;
    };
  }
}
