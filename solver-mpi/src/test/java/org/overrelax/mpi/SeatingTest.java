package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.overrelax.core.balance.Worker;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Options;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;

class SeatingTest {
  static final long PLENTY = Long.MAX_VALUE / 64;
  static final Job JOB = job();

  @Property(tries = 200, seed = "4")
  void theRanksFillTheirSolversSlabStartingWithRankZero(
      @ForAll @IntRange(min = 1, max = 200) int planes,
      @ForAll @Size(min = 1, max = 12) List<@IntRange(min = 1, max = 40) Integer> speeds) {
    var solvers = new Slabs(List.of(0, 7, 7 + planes, 300));
    var workers = speeds.stream().map(speed -> worker(speed, PLENTY)).toList();
    Slabs slabs = Seating.deal(JOB, solvers, 1, inOrder(workers), workers).slabs();
    assertEquals(speeds.size() + 2, slabs.parts());
    assertEquals(7, slabs.from(1));
    assertTrue(slabs.size(1) > 0);
    assertEquals(7 + planes, slabs.from(slabs.parts() - 1));
  }

  @Example
  void slabsFollowSpeedAsFarAsMemoryAllows() {
    assertEquals(List.of(0, 150, 300), cuts(worker(2, PLENTY), worker(2, PLENTY)));
    assertEquals(100, cuts(worker(1, PLENTY), worker(2, PLENTY)).get(1), 3);
    assertEquals(List.of(0, 290, 300), cuts(worker(1, PLENTY), worker(9, JOB.bytesNeeded(10))));
  }

  @Example
  void aSlabTooLargeForTheClusterIsRefused() {
    Worker small = worker(1, JOB.bytesNeeded(149));
    assertThrows(BadInputException.class, () -> cuts(small, small));
  }

  @Example
  void ranksSitBetweenTheOtherSolvers() {
    var seating = new Seating(new Slabs(List.of(0, 30, 50, 50, 60, 90)), 1, List.of(0, 2, 1));
    assertEquals(List.of(0, 2), List.of(seating.solverOf(0), seating.solverOf(4)));
    assertEquals(List.of(3), seating.followersWithPlanes());
    assertEquals(1, seating.rankOf(3));

    var resume = Optional.of(new Order.Resume(7, ImmutableDoubleArray.of(1.5, -0.0)));
    var sent = new Order.Solve(JOB, seating, new Link(1e-3, 1e9), 5, resume);
    var read = (Order.Solve) Order.fromBytes(sent.toBytes());
    assertEquals(
        sent, new Order.Solve(JOB, read.seating(), read.link(), read.threads(), read.resume()));
  }

  private static List<Integer> cuts(Worker... ranks) {
    List<Worker> workers = List.of(ranks);
    return Seating.deal(JOB, Slabs.equal(300, 1), 0, inOrder(workers), workers).slabs().cuts();
  }

  private static List<Integer> inOrder(List<Worker> workers) {
    return IntStream.range(0, workers.size()).boxed().toList();
  }

  private static Worker worker(double speed, long memory) {
    return new Worker(speed, memory, Link.FREE);
  }

  private static Job job() {
    Field one = new Field.Constant(1);
    var grid = new Grid(List.of(Axis.uniform(0, 64, 1), Axis.uniform(0, 300, 1)), false);
    return Job.of(
        new Problem(
            grid,
            List.of(one),
            one,
            one,
            one,
            Map.of(),
            List.of(),
            new Field.Constant(0),
            Optional.empty()),
        Options.DEFAULT);
  }
}
