package org.overrelax.core.solve;

import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.level.Team;
import org.overrelax.core.method.Sor;
import org.overrelax.core.multigrid.Placement;

/** How deep the overlaps are and which levels are gathered, as all the parts agree. */
record Overlap(int depth, Placement placement) {
  /** Roughly what one thread takes for a cell of a plane in a half-sweep. */
  private static final double SECONDS_PER_CELL = 0.25e-9;

  /** Building a coarse plane reads three fine planes past the slab. */
  private static final int LEAST_FOR_MULTIGRID = 3;

  /** A cycle runs no more stages than this on a level before it must turn to another. */
  private static final int MOST_FOR_MULTIGRID = 11;

  /** Stages between rounds also share a pass over memory, so some depth pays on any link. */
  private static final int WORTH_FOR_CACHES = 16;

  /** Takes a round, which no part leaves before all have reached it. */
  static Overlap agree(Job job, Exchange exchange, Team team, int threads) {
    Link own = exchange.link();
    int planes = exchange.slabs().size(exchange.self());
    int thinness = planes > 0 ? -planes : -job.planes();
    Tally worst =
        team.combine(
            Tally.ofMaxima(own.latency(), 1 / own.bandwidth(), planes, -threads, thinness));
    team.assumeSlabsOfAtLeast((int) -worst.maximum(4));
    var link = new Link(worst.maximum(0), 1 / worst.maximum(1));
    int thickest = (int) worst.maximum(2);
    var placement = new Placement(link, (double) thickest / job.planes(), (int) -worst.maximum(3));
    // A stage costs latency / depth in rounds and about depth planes of repeated work.
    double planeSeconds = job.cellsPerPlane() * SECONDS_PER_CELL / placement.threads();
    double balanced = Math.min(Math.sqrt(link.latency() / planeSeconds), thickest);
    int best = (int) Math.max(balanced, Math.min(WORTH_FOR_CACHES, thickest / 8));
    int depth = job.options().overlap().orElse(best);
    return new Overlap(
        job.options().method() == Method.SOR
            ? Math.clamp(depth, 1, 2 * Sor.CHECK_INTERVAL + 1)
            : Math.clamp(depth, LEAST_FOR_MULTIGRID, MOST_FOR_MULTIGRID),
        placement);
  }
}
