package org.overrelax.mpi;

import java.util.ArrayList;
import java.util.List;
import org.overrelax.core.balance.CostModel;
import org.overrelax.core.balance.Dealer;
import org.overrelax.core.balance.Worker;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.job.Job;
import org.overrelax.core.problem.BadInputException;

/**
 * A job's parts as the ranks see them: each other solver is one part, and each rank another.
 *
 * @param solver this cluster's place among the solvers, which is also rank 0's part
 * @param ranks in the order of their slabs, from rank 0
 */
record Seating(Slabs slabs, int solver, List<Integer> ranks) {
  /**
   * Splits one solver's slab among its ranks, as the coordinator splits a job among solvers.
   *
   * @param workers in the order of {@code ranks}
   */
  static Seating deal(
      Job job, Slabs solvers, int solver, List<Integer> ranks, List<Worker> workers) {
    int planes = solvers.size(solver);
    Slabs inside =
        new Dealer(CostModel.of(job), planes)
            .quickest(workers)
            .orElseThrow(() -> tooLarge(job, planes, workers));
    var cuts = new ArrayList<>(solvers.cuts().subList(0, solver + 1));
    for (int i = 0; i < ranks.size(); i++) {
      // Rank 0 needs a plane: it serves the others' inputs once it has read its own.
      cuts.add(solvers.from(solver) + Math.max(1, inside.to(i)));
    }
    cuts.addAll(solvers.cuts().subList(solver + 2, solvers.cuts().size()));
    return new Seating(new Slabs(cuts), solver, ranks);
  }

  private static BadInputException tooLarge(Job job, int planes, List<Worker> workers) {
    return new BadInputException(
        ("%,d cells need %,d bytes of memory on %d ranks, and %,d are available. Use more hosts,"
                + " fewer cells or --method sor")
            .formatted(
                (long) planes * job.cellsPerPlane(),
                job.bytesNeeded(Math.ceilDiv(planes, workers.size())) * workers.size(),
                workers.size(),
                workers.stream().mapToLong(Worker::memory).sum()));
  }

  boolean hasOtherSolvers() {
    return slabs.parts() > ranks.size();
  }

  boolean isRank(int part) {
    return part >= solver && part < solver + ranks.size();
  }

  int rankOf(int part) {
    return ranks.get(part - solver);
  }

  int partOf(int rank) {
    return solver + ranks.indexOf(rank);
  }

  int planesOf(int rank) {
    return slabs.size(partOf(rank));
  }

  /** For a part that is not a rank. */
  int solverOf(int part) {
    return part < solver ? part : part - ranks.size() + 1;
  }

  /** The parts of the ranks that own planes, in order, leaving out rank 0. */
  List<Integer> followersWithPlanes() {
    var parts = new ArrayList<Integer>();
    for (int part = solver + 1; isRank(part); part++) {
      if (slabs.size(part) > 0) {
        parts.add(part);
      }
    }
    return parts;
  }
}
