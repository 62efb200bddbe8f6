package org.overrelax.core.job;

import java.util.List;
import java.util.Map;

/**
 * How a job ended. The same on every part, whatever the deal.
 *
 * @param residual the estimated largest error in u
 * @param omega the relaxation factor at the end
 * @param history the convergence checks, thinned to at most a few hundred
 * @param flux the flow into the domain by side, then by named region. A region's is the flow from
 *     its fixed cells plus the net source in its free ones
 */
public record Outcome(
    Status status,
    int iterations,
    double residual,
    double omega,
    List<Progress> history,
    Map<String, Double> flux,
    Budget budget,
    Census cells) {
  /**
   * Flows into the free cells, which cancel in an exact solution.
   *
   * @param dissipation the sum of g (difference in u)² over all links. Its error is of second order
   *     in that of u, so at high contrast it gives a conductance where the flux cannot
   */
  public record Budget(
      double sides, double fixedCells, double sources, double absorption, double dissipation) {
    public double imbalance() {
      return sides + fixedCells + sources + absorption;
    }
  }

  /**
   * Counts of cells.
   *
   * @param free neither fixed nor inactive
   * @param undetermined free, but in a region that nothing anchors or feeds: NaN in the result
   * @param spanning free, and connected to value or transfer sides at both ends of some axis
   */
  public record Census(long free, long undetermined, long spanning) {}
}
