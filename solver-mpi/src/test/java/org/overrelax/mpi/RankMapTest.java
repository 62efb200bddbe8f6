package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.Link;
import org.overrelax.standalone.Crew;

class RankMapTest {
  @Test
  void unboundRanksSplitTheirHost() {
    assertEquals(
        List.of(4, 4, 4, 12),
        threads(on("a", 0, 12, 12), on("a", 0, 12, 12), on("a", 0, 12, 12), on("b", 0, 12, 12)));
  }

  @Test
  void boundRanksSplitOnlyTheCoresTheyShare() {
    assertEquals(List.of(4, 8, 4), threads(on("a", 0, 8, 8), on("a", 8, 16, 8), on("a", 0, 8, 8)));
  }

  @Test
  void aContainersQuotaIsSharedToo() {
    assertEquals(List.of(3, 3), threads(on("a", 0, 64, 6), on("a", 0, 64, 6)));
  }

  @Test
  void everyRankKeepsAThread() {
    assertEquals(List.of(1, 1, 1), threads(on("a", 0, 2, 2), on("a", 0, 2, 2), on("a", 0, 2, 2)));
  }

  @Test
  void slabsGoByHostAndThenToTheNearest() {
    var rankMap =
        new RankMap(
            List.of(
                linked("a", 0, 9, 2, 3, 1),
                linked("b", 9, 0, 5, 9, 4),
                linked("c", 2, 5, 0, 7, 6),
                linked("a", 3, 9, 7, 0, 8),
                linked("d", 1, 4, 6, 8, 0)));
    assertEquals(List.of(0, 3, 2, 1, 4), rankMap.slabOrder());
    assertEquals(new Link(2 * 7, 1e9 / 7), rankMap.roundCost(rankMap.slabOrder()));
    assertEquals(
        List.of(4, 2, 3, 1),
        rankMap.describe(0).nearest().stream().map(Crew.Neighbour::rank).toList());
  }

  @Test
  void theTreeGrowsALevelWhenOneIsFull() {
    assertEquals(
        List.of(0, 1, 1, 2, 2, 3),
        IntStream.of(1, 2, 9, 10, 73, 74).mapToObj(RankExchange::treeHeight).toList());
  }

  private static List<Integer> threads(RankProfile... profiles) {
    return IntStream.range(0, profiles.length)
        .mapToObj(new RankMap(List.of(profiles))::threads)
        .toList();
  }

  private static RankProfile on(String host, int fromCore, int toCore, int processors) {
    var cores = new BitSet();
    cores.set(fromCore, toCore);
    return new RankProfile(host, cores, processors, List.of());
  }

  private static RankProfile linked(String host, double... latencies) {
    return new RankProfile(
        host,
        new BitSet(),
        1,
        Arrays.stream(latencies).mapToObj(l -> new Link(l, 1e9 / l)).toList());
  }
}
