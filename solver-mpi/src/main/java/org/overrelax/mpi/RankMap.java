package org.overrelax.mpi;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.overrelax.core.exchange.Link;
import org.overrelax.standalone.Crew;

/** What follows from where the ranks run: their shares of a host, and the order of their slabs. */
record RankMap(List<RankProfile> profiles) {
  private static final int NEAREST = 4;

  /** A rank's fair share of the cores it may run on: each is split among the ranks that may. */
  int threads(int rank) {
    RankProfile profile = profiles.get(rank);
    List<RankProfile> hostmates = hostmates(rank);
    double share =
        profile.cores().stream()
            .mapToDouble(core -> 1.0 / hostmates.stream().filter(m -> m.cores().get(core)).count())
            .average()
            .orElse(0);
    double roundingError = 1e-9;
    return Math.max(1, (int) (share * profile.processors() + roundingError));
  }

  /** The ranks on this rank's host, itself included. */
  List<RankProfile> hostmates(int rank) {
    return profiles.stream().filter(m -> m.host().equals(profiles.get(rank).host())).toList();
  }

  /** From rank 0, always on to the nearest rank left: on the same host if any, then by latency. */
  List<Integer> slabOrder() {
    var order = new ArrayList<>(List.of(0));
    var left = new ArrayList<>(others(0));
    while (!left.isEmpty()) {
      int last = order.getLast();
      Comparator<Integer> byHost =
          Comparator.comparing(
              rank -> !profiles.get(rank).host().equals(profiles.get(last).host()));
      order.add(Collections.min(left, byHost.thenComparing(byLatencyFrom(last))));
      left.remove(/* element */ order.getLast());
    }
    return order;
  }

  /** What a round costs: the worst link between neighbours, crossed up the tree and down again. */
  Link roundCost(List<Integer> order) {
    double latency = 0;
    double bandwidth = Double.POSITIVE_INFINITY;
    for (int i = 1; i < order.size(); i++) {
      Link link = link(order.get(i - 1), order.get(i));
      latency = Math.max(latency, link.latency());
      bandwidth = Math.min(bandwidth, link.bandwidth());
    }
    return new Link(2 * RankExchange.treeHeight(order.size()) * latency, bandwidth);
  }

  Crew.Rank describe(int rank) {
    return new Crew.Rank(
        profiles.get(rank).host(),
        others(rank).stream()
            .sorted(byLatencyFrom(rank))
            .limit(NEAREST)
            .map(other -> new Crew.Neighbour(other, link(rank, other)))
            .toList());
  }

  private List<Integer> others(int rank) {
    return IntStream.range(0, profiles.size()).filter(other -> other != rank).boxed().toList();
  }

  private Comparator<Integer> byLatencyFrom(int rank) {
    return comparingDouble(other -> link(rank, other).latency());
  }

  private Link link(int from, int to) {
    return profiles.get(from).links().get(to);
  }
}
