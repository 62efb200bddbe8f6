package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.overrelax.mpi.SeatingTest.JOB;
import static org.overrelax.mpi.SeatingTest.PLENTY;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.Slabs;

class BalancerTest {
  private final Balancer balancer = new Balancer(List.of(0, 2, 1), List.of(1, 1, 2));

  @Test
  void ranksThatMeasureNearlyAlikeAreDealtByTheirThreads() {
    balancer.note(Map.of(0, 1.0, 1, 0.9, 2, 1.7));
    Seating seating = deal().seating;
    assertEquals(seating.planesOf(0), seating.planesOf(1), 1);
    assertEquals(100, seating.planesOf(2), 2);
  }

  @Test
  void aRankThatSlowsDownLosesPlanesAndWinsThemBack() {
    Balancer.Deal even = deal();
    even.observe(0, 1);
    even.observe(1, 4);
    assertEquals(0, balancer.unevenness(), "one rank has not reported");
    even.observe(2, 1);
    // The ranks could finish in 4 / 3.25 of the usual time, and take 4 times it.
    assertEquals(1 - 1 / 3.25, balancer.unevenness(), 0.02);

    Balancer.Deal uneven = deal();
    assertEquals(0, balancer.unevenness());
    assertEquals(200 * 0.25 / 3.25, uneven.seating.planesOf(1), 5);
    uneven.observe(0, 1);
    uneven.observe(1, 0.22);
    uneven.observe(2, 1);
    assertEquals(even.seating, deal().seating);
  }

  /** The cluster has the middle 200 of the job's planes. */
  private Balancer.Deal deal() {
    var solvers = new Slabs(List.of(0, 50, 250, 300));
    return balancer.deal(JOB, solvers, 1, List.of(PLENTY, PLENTY, PLENTY));
  }
}
