package org.overrelax.core.job;

/** How a job iterates. */
public enum Method {
  /** Conjugate gradients over an SOR-smoothed multigrid cycle. */
  MULTIGRID,
  /** Classic red-black successive over-relaxation. */
  SOR
}
