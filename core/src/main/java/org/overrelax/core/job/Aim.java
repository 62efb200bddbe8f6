package org.overrelax.core.job;

/** What a job must get right before it has converged. */
public enum Aim {
  /** Every cell of u. */
  FIELD,

  /**
   * The dissipation, to within the tolerance's share of it. Its error is the square of u's, and
   * dead ends add nothing to it, so multigrid needs under half the iterations. Plain SOR, and a
   * problem with sources or a guess, go on until the field is right.
   */
  DISSIPATION
}
