package org.overrelax.mpi;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.overrelax.core.balance.CostModel;
import org.overrelax.core.balance.Worker;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.job.Job;

/** Deals a solver's slab among its ranks, by the speeds that they last showed. */
final class Balancer {
  /** Threads that come this close to the fastest are alike: the difference is noise. */
  private static final double ALIKE = 0.8;

  private final List<Integer> slabOrder;
  private final List<Integer> threads;

  /** By rank, the speed of one of its threads over the fastest's. */
  private final double[] strengths;

  private double unevenness;

  /** Takes each rank's count of threads, which are all alike until they have been timed. */
  Balancer(List<Integer> slabOrder, List<Integer> threads) {
    this.slabOrder = slabOrder;
    this.threads = threads;
    strengths = new double[threads.size()];
    Arrays.fill(strengths, 1);
  }

  /** Takes the speeds of ranks that were timed together, in any unit. */
  void note(Map<Integer, Double> speeds) {
    double fastest =
        speeds.entrySet().stream()
            .mapToDouble(speed -> speed.getValue() / threads.get(speed.getKey()))
            .max()
            .orElseThrow();
    speeds.forEach((rank, speed) -> {
      double strength = speed / threads.get(rank) / fastest;
      strengths[rank] = strength >= ALIKE ? 1 : strength;
    });
  }

  /** The share of the latest deal's time that dealing again would save. */
  double unevenness() {
    return unevenness;
  }

  /** Splits one solver's slab, within the bytes free for each rank. */
  Deal deal(Job job, Slabs solvers, int solver, List<Long> memory) {
    unevenness = 0;
    return new Deal(job, solvers, solver, memory);
  }

  /** One attempt's seating, and what its ranks' times say of it. */
  final class Deal {
    final Seating seating;
    private final Job job;
    private final Slabs solvers;
    private final List<Long> memory;
    private final Map<Integer, Double> observed = new HashMap<>();

    private Deal(Job job, Slabs solvers, int solver, List<Long> memory) {
      this.job = job;
      this.solvers = solvers;
      this.memory = memory;
      seating = Seating.deal(job, solvers, solver, slabOrder, workers());
    }

    /** Takes the seconds for which a rank with planes has lately been busy in an iteration. */
    void observe(int rank, double seconds) {
      observed.put(rank, CostModel.of(job).speed(seating.planesOf(rank), seconds));
      if (observed.size() > seating.followersWithPlanes().size()) {
        double[] before = strengths.clone();
        note(observed);
        observed.clear();
        if (!Arrays.equals(before, strengths)) {
          Seating afresh = Seating.deal(job, solvers, seating.solver(), slabOrder, workers());
          unevenness = 1 - seconds(afresh) / seconds(seating);
        }
      }
    }

    private double seconds(Seating dealt) {
      List<Integer> cuts =
          IntStream.rangeClosed(0, slabOrder.size())
              .map(i -> dealt.slabs().cuts().get(dealt.solver() + i) - solvers.from(dealt.solver()))
              .boxed()
              .toList();
      return CostModel.of(job).solveSeconds(workers(), new Slabs(cuts));
    }

    /** The ranks were asked for together, so no link counts against any of them. */
    private List<Worker> workers() {
      return slabOrder.stream()
          .map(rank -> new Worker(strengths[rank] * threads.get(rank), memory.get(rank), Link.FREE))
          .toList();
    }
  }
}
