package org.overrelax.server.schedule;

import org.overrelax.core.balance.CostModel;

/**
 * The scheduler's times, in seconds.
 *
 * @param tick the step of its clock
 * @param grace how long a solver whose stream broke has to come back
 * @param silence how long a solver may say nothing. It sends a heartbeat every second
 * @param checkpointGap the least time between checkpoints
 * @param checkpointRatio the least time between checkpoints, as a multiple of one's cost
 * @param strikes how many attempts in a row a job may lose without reaching a new checkpoint
 */
public record Policy(
    double tick,
    double grace,
    double silence,
    double checkpointGap,
    double checkpointRatio,
    int strikes) {
  public static final Policy DEFAULT = new Policy(0.1, 4, 20, 5, CostModel.CHECKPOINT_RATIO, 5);

  public static final int MAX_SOLVERS = 1024;
  public static final int MAX_QUEUED_JOBS = 10_000;
  public static final int MAX_NAME = 100;
  public static final int MAX_GROUPS = 32;

  /** How long an upload may pause before its job is given up. */
  static final double UPLOAD_PATIENCE = 600;
}
