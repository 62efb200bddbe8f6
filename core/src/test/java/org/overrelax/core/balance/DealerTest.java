package org.overrelax.core.balance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, tries = 200)
class DealerTest {
  private static final Link NEAR = new Link(1e-4, 1e9);
  private static final long AMPLE = Long.MAX_VALUE;

  @Test
  void planesFollowSpeed() {
    Slabs slabs = quickest(4000, new Worker(3e8, AMPLE, NEAR), new Worker(1e8, AMPLE, NEAR));
    assertEquals(3000, slabs.size(0), 100);
  }

  @Test
  void aFarWorkerIsLeftOut() {
    var near = new Worker(1e9, AMPLE, NEAR);
    var far = new Worker(1e9, AMPLE, new Link(0.2, 1e7));
    assertEquals(List.of(0, 2000, 2000, 4000), quickest(4000, near, far, near).cuts());
  }

  @Test
  void aSmallJobGoesToOneWorker() {
    var worker = new Worker(1e9, AMPLE, new Link(1e-3, 1e9));
    assertEquals(List.of(0, 40, 40), quickest(40, worker, worker).cuts());
  }

  @Test
  void memoryComesBeforeSpeed() {
    Dealer dealer = dealer(Method.SOR, 4000);
    var fast = new Worker(1e10, dealer.cost().job().bytesNeeded(1000), NEAR);
    var slow = new Worker(1e7, AMPLE, NEAR);
    assertEquals(List.of(0, 1000, 4000), quickest(4000, fast, slow).cuts());
    assertEquals(Optional.empty(), dealer.quickest(List.of(fast, fast, fast)));
    assertEquals(Optional.empty(), dealer.equal(List.of(fast, slow)));
  }

  @Property(seed = "1")
  void oneMoreWorkerNeverSlowsTheForecast(@ForAll long seed, @ForAll Method method) {
    var random = new Random(seed);
    Dealer dealer = dealer(method, 1 + random.nextInt(3000));
    var workers = new ArrayList<Worker>();
    double best = Double.POSITIVE_INFINITY;
    while (workers.size() < 7) {
      var link =
          new Link(Math.pow(10, random.nextDouble(-5, -1)), Math.pow(10, random.nextDouble(6, 10)));
      workers.add(new Worker(Math.pow(10, random.nextDouble(7, 10)), AMPLE, link));
      Slabs slabs = dealer.quickest(workers).orElseThrow();
      assertEquals(dealer.planes(), slabs.planes());
      double seconds = dealer.cost().seconds(workers, slabs);
      assertTrue(seconds <= 1.02 * best, () -> workers + " " + slabs);
      best = Math.min(best, seconds);
    }
  }

  private static Slabs quickest(int planes, Worker... workers) {
    return dealer(Method.SOR, planes).quickest(List.of(workers)).orElseThrow();
  }

  /** For a square grid. */
  private static Dealer dealer(Method method, int planes) {
    var axis = Axis.uniform(0, planes, 1);
    var one = new Field.Constant(1);
    var zero = new Field.Constant(0);
    var problem =
        new Problem(
            new Grid(List.of(axis, axis), false),
            List.of(one),
            one,
            one,
            new Field.Constant(Double.NaN),
            Map.of(),
            List.of(),
            zero,
            Optional.empty());
    return new Dealer(CostModel.of(Job.of(problem, Options.of(method))), planes);
  }
}
