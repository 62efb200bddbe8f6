package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.overrelax.proto.v1.JobRecord;

/** Runs {@code -Dschedules=N} schedules of faults, from the seed {@code -Dseed=S} on. */
class SimulationTest extends FleetFixture {
  private static final int SCHEDULES = Integer.getInteger("schedules", 200);
  private static final long FIRST_SEED = Long.getLong("seed", 0);

  /** A schedule spends much of its time waiting out delays. */
  private static final int AT_ONCE = 4;

  /** Longer than any one wait, whose own failure says more. */
  private static final Duration HANG = Clients.PATIENCE.plusMinutes(1);

  private final Multiset<Fault> struck = ConcurrentHashMultiset.create();
  private final Set<Long> passed = new ConcurrentSkipListSet<>();
  private final AtomicInteger recoveries = new AtomicInteger();
  private final AtomicInteger resumed = new AtomicInteger();

  @Test
  void everyScheduleEndsWithTheUndisturbedBits() {
    long[] seeds = LongStream.range(FIRST_SEED, FIRST_SEED + SCHEDULES).toArray();
    try (var threads = Executors.newFixedThreadPool(AT_ONCE)) {
      LongStream.of(seeds).forEach(seed -> threads.execute(() -> run(seed)));
    }
    System.out.printf(
        "%d schedules passed, with %s recoveries; %s went on from a checkpoint; faults: %s%n",
        passed.size(), recoveries, resumed, struck);
    assertEquals(
        List.of(),
        LongStream.of(seeds).boxed().filter(seed -> !passed.contains(seed)).toList(),
        "the seeds that failed");
    if (SCHEDULES >= 200) {
      assertEquals(Set.copyOf(Simulation.FAULTS), struck.elementSet());
      assertTrue(resumed.get() > 0, "no job went on from a checkpoint");
    }
  }

  private void run(long seed) {
    Path state = folder.resolve("state-" + seed);
    try {
      JobRecord job =
          assertTimeoutPreemptively(HANG, () -> new Simulation(seed, state, struck).run());
      assertNoFault();
      MoreFiles.deleteRecursively(state, RecursiveDeleteOption.ALLOW_INSECURE);
      recoveries.addAndGet(job.getRecoveries());
      if (job.getEventsList().stream().anyMatch(event -> event.matches(".*at iteration [1-9].*"))) {
        resumed.incrementAndGet();
      }
      passed.add(seed);
    } catch (Exception | AssertionError e) {
      throw new AssertionError("seed " + seed + " fails", e);
    }
  }
}
