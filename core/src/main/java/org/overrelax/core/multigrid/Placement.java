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

  boolean gathers(Shape shape, int depth) {
    long cells = shape.cells();
    double foreign = cells * (1 - share);
    double gathering = link.seconds(8 * foreign) + 2 * foreign * SECONDS_PER_CELL / threads;
    // Two visits take about four rounds, each with an overlap.
    double sharing =
        4 * link.seconds(8.0 * shape.cellsPerPlane() * Math.min(depth, shape.planes()));
    return cells <= Direct.MOST_CELLS || (cells <= MOST_GATHERED && gathering <= sharing);
  }
}
