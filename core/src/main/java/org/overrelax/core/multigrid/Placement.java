package org.overrelax.core.multigrid;

import org.overrelax.core.exchange.Link;
import org.overrelax.core.level.Shape;

/**
 * Decides which levels are shared out and which every part holds whole. That changes the time, and
 * never the bits. The same on every part.
 *
 * @param link the slowest part's
 * @param share the largest share of the planes that one part owns
 * @param threads the fewest that a part has
 */
public record Placement(Link link, double share, int threads) {
  /** Roughly what one thread takes for a cell, to visit a level and all those below it. */
  private static final double SECONDS_PER_CELL = 5e-9;

  /** Past this, holding a level whole costs more memory than any link is worth. */
  private static final long MOST_GATHERED = 4_000_000;

  /** About how many planes a round on a shared level sends across a cut. */
  private static final int PLANES_PER_ROUND = 4;

  boolean gathers(Shape shape) {
    int shrinkage = shape.rows() > 1 ? 4 : 2;
    double cells = (double) shape.cells();
    return gathering(cells) <= sharing(cells, shape.cellsPerPlane(), shrinkage);
  }

  /** The seconds that two visits lose if every part fetches a level whole, and computes it all. */
  private double gathering(double cells) {
    double foreign = cells * (1 - share);
    return cells > MOST_GATHERED
        ? Double.MAX_VALUE
        : link.seconds(Double.BYTES * foreign) + 2 * foreign * SECONDS_PER_CELL / threads;
  }

  /**
   * The same if it is shared. Each visit takes a round, and then pays for the next level, however
   * that is best placed. So a gather that is put off is made twice as often.
   *
   * @param shrinkage how many times smaller the next level's planes are
   */
  private double sharing(double cells, double cellsPerPlane, int shrinkage) {
    if (cells <= Direct.MOST_CELLS) {
      return Double.POSITIVE_INFINITY;
    }
    double next = cells / shrinkage / 2;
    double below = Math.min(gathering(next), sharing(next, cellsPerPlane / shrinkage, shrinkage));
    return 2 * (link.seconds(Double.BYTES * cellsPerPlane * PLANES_PER_ROUND) + below);
  }
}
