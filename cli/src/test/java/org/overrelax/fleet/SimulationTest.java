package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.logging.LogRecord;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.overrelax.proto.v1.JobRecord;

/** Runs {@code -Dschedules=N} schedules of faults, from the seed {@code -Dseed=S} on. */
class SimulationTest extends FleetFixture {
  private static final int SCHEDULES = Integer.getInteger("schedules", 200);
  private static final long FIRST_SEED = Long.getLong("seed", 0);

  private final Multiset<Fault> struck = ConcurrentHashMultiset.create();

  @Test
  void everyScheduleEndsWithTheUndisturbedBits() throws IOException {
    int recoveries = 0;
    int resumed = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SCHEDULES; seed++) {
      JobRecord job = run(seed);
      recoveries += job.getRecoveries();
      resumed +=
          job.getEventsList().stream()
                  .anyMatch(event -> event.matches(".*starts at iteration [1-9].*"))
              ? 1
              : 0;
    }
    System.out.printf(
        "%d schedules passed, with %d recoveries; %d went on from a checkpoint; faults: %s%n",
        SCHEDULES, recoveries, resumed, struck);
    if (SCHEDULES >= 200) {
      assertEquals(Set.copyOf(Simulation.FAULTS), struck.elementSet());
      assertTrue(resumed > 0, "no job went on from a checkpoint");
    }
  }

  private JobRecord run(long seed) throws IOException {
    Path state = folder.resolve("state");
    try {
      JobRecord job = new Simulation(seed, state, struck).run();
      assertNoFault();
      MoreFiles.deleteRecursively(state, RecursiveDeleteOption.ALLOW_INSECURE);
      return job;
    } catch (RuntimeException | AssertionError e) {
      String events = log.stream().map(LogRecord::getMessage).collect(Collectors.joining("\n"));
      throw new AssertionError("seed " + seed + " fails, after:\n" + events, e);
    }
  }
}
