package org.overrelax.core.balance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.overrelax.core.exchange.Slabs;

/**
 * Deals some of a job's planes, counted from 0, among workers in their given order. A deal is empty
 * if their memory is too small for it.
 */
public record Dealer(CostModel cost, int planes) {
  /** A forecast gain below this is not worth one more worker to wait for. */
  private static final double WORTHWHILE = 1.01;

  /** A much slower worker gets this much less, since everyone waits when its speed is misjudged. */
  private static final double CAUTION = 0.25;

  private static final int BISECTIONS = 60;

  public Optional<Slabs> equal(List<Worker> workers) {
    Slabs slabs = Slabs.equal(planes, workers.size());
    return IntStream.range(0, workers.size()).allMatch(i -> slabs.size(i) <= room(workers.get(i)))
        ? Optional.of(slabs)
        : Optional.empty();
  }

  /** The deal that should end soonest. A worker that would slow the job gets an empty slab. */
  public Optional<Slabs> quickest(List<Worker> workers) {
    int[] room = workers.stream().mapToInt(this::room).toArray();
    double[] byCompute = weights(workers, cost::perPlane);
    double[] withTransfer = weights(workers, w -> cost.perPlane(w) + cost.transferPerPlane(w));
    List<Integer> nearestFirst = order(workers, cost::talkSeconds);

    var deals = new ArrayList<Slabs>();
    for (int i : nearestFirst) {
      if (room[i] == planes) {
        int[] sizes = new int[room.length];
        sizes[i] = planes;
        deals.add(slabs(sizes));
      }
    }
    // Ever wider circles: the farthest sets the cost of every round, and the slowest that of a
    // plane.
    for (List<Integer> order : List.of(nearestFirst, order(workers, cost::perPlane))) {
      for (int size = 0; size < room.length; ) {
        size = Math.min(room.length, size + 1 + size / 8);
        int[] circle = new int[room.length];
        order.subList(0, size).forEach(i -> circle[i] = room[i]);
        fill(circle, byCompute).ifPresent(deals::add);
        fill(circle, withTransfer).ifPresent(deals::add);
      }
    }
    double best = deals.stream().mapToDouble(deal -> cost.seconds(workers, deal)).min().orElse(0);
    return deals.stream()
        .filter(deal -> cost.seconds(workers, deal) <= best * WORTHWHILE)
        .findFirst();
  }

  /** How many of the planes fit in a worker's memory. */
  public int room(Worker worker) {
    int fit = 0;
    for (int step = Integer.highestOneBit(planes); step > 0; step /= 2) {
      if (step <= planes - fit && cost.job().bytesNeeded(fit + step) <= worker.memory()) {
        fit += step;
      }
    }
    return fit;
  }

  private static List<Integer> order(List<Worker> workers, ToDoubleFunction<Worker> key) {
    return IntStream.range(0, workers.size())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> key.applyAsDouble(workers.get(i))))
        .toList();
  }

  private static double[] weights(List<Worker> workers, ToDoubleFunction<Worker> perPlane) {
    double fastest = workers.stream().mapToDouble(Worker::speed).max().orElse(1);
    return workers.stream()
        .mapToDouble(
            w -> perPlane.applyAsDouble(w) * (1 + CAUTION * Math.pow(1 - w.speed() / fastest, 4)))
        .toArray();
  }

  /** Finds the shortest time in which the workers together get through all the planes. */
  private Optional<Slabs> fill(int[] room, double[] weights) {
    if (total(room) < planes) {
      return Optional.empty();
    }
    double tooShort = 0;
    double enough =
        Arrays.stream(weights).max().orElseThrow() * (planes + CostModel.OVERLAP_PLANES + 1.0);
    for (int i = 0; i < BISECTIONS; i++) {
      double time = (tooShort + enough) / 2;
      if (total(within(time, room, weights)) >= planes) {
        enough = time;
      } else {
        tooShort = time;
      }
    }
    int[] sizes = within(tooShort, room, weights);
    int[] most = within(enough, room, weights);
    long left = planes - total(sizes);
    for (int i = 0; left > 0; i++) {
      int more = (int) Math.min(left, most[i] - sizes[i]);
      sizes[i] += more;
      left -= more;
    }
    return Optional.of(slabs(sizes));
  }

  private static int[] within(double time, int[] room, double[] weights) {
    int[] sizes = new int[room.length];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = (int) Math.clamp(time / weights[i] - CostModel.OVERLAP_PLANES, 0, room[i]);
    }
    return sizes;
  }

  private static long total(int[] sizes) {
    long total = 0;
    for (int size : sizes) {
      total += size;
    }
    return total;
  }

  private static Slabs slabs(int[] sizes) {
    var cuts = new ArrayList<>(List.of(0));
    for (int size : sizes) {
      cuts.add(cuts.getLast() + size);
    }
    return new Slabs(cuts);
  }
}
