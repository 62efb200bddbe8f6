package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.fleet.Clients.assertTold;
import static org.overrelax.fleet.Clients.planes;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Request;
import org.overrelax.proto.v1.Request.Balance;
import org.overrelax.rig.Processes;
import org.overrelax.standalone.Crew;
import org.overrelax.standalone.LentCrew;
import org.overrelax.standalone.Workstation;

/** Speeds are claimed to be tiny, so that a small job is worth sharing on any link. */
class BalancingTest extends PatientFleetFixture {
  private static final Duration DRAG = Duration.ofMillis(5);

  private final Task task =
      Task.of(Method.SOR, 33, 96).with(options -> options.withMaxIterations(8));
  private final Task longTask =
      Task.of(Method.MULTIGRID, 32, 40).with(options -> options.withMaxIterations(60));

  @Test
  void eachModeDealsItsOwnWayToTheSameBits() {
    fleet.solver("a", Puppet.ofSpeed(3000));
    fleet.solver("b", Puppet.ofSpeed(1000));
    fleet.solver("c", Puppet.ofSpeed(3));
    assertEquals(1000, fleet.operator.survey().getSpread());
    assertEquals(1 / 3.0, fleet.view("b").orElseThrow().getHeterogeneity());

    assertEquals(List.of(32, 32, 32), planes(solve(Balance.BALANCE_EQUAL)));
    JobRecord measured = solve(Balance.BALANCE_MEASURED);
    assertEquals(73, planes(measured).getFirst(), 2);
    assertEquals("c", measured.getShares(2).getName());
    assertTrue(measured.getShares(2).getLeftOut().endsWith("it would not speed up this job"));
    assertTold(solve(Balance.BALANCE_DYNAMIC), "c is left out");
  }

  private JobRecord solve(Balance balance) {
    return fleet.verify(fleet.submit(task, Request.newBuilder().setBalance(balance)), task);
  }

  @Test
  void theCutsMoveAwayFromASolverThatSlows() {
    var steady = Puppet.ofSpeed(1000);
    var slowed = Puppet.ofSpeed(1000);
    steady.drag = DRAG;
    slowed.drag = DRAG.multipliedBy(4);
    fleet.solver("a", steady);
    fleet.solver("b", slowed);
    long id = fleet.submit(longTask, Request.newBuilder());
    fleet.until(id, view -> view.getSlabsCount() > 0 && view.getSlabs(0).getTo() > 24);
    steady.drag = Duration.ZERO;
    slowed.drag = Duration.ZERO;
    JobRecord job = fleet.verify(id, longTask);
    assertEquals(0, job.getRecoveries());
    assertTold(job, "rebalancing");
  }

  @Test
  void aSolverThatJoinsMidJobIsTakenIn() {
    var crew = Puppet.ofSpeed(1000);
    crew.drag = DRAG.multipliedBy(2);
    fleet.solver("a", crew);
    long id = fleet.submit(longTask, Request.newBuilder().setSolvers(1));
    fleet.untilHeld(id, 1);
    fleet.solver("b", crew);
    fleet.until(id, view -> view.getSlabsCount() == 2);
    crew.drag = Duration.ZERO;
    assertEquals(0, fleet.verify(id, longTask).getRecoveries());
  }

  @Test
  void aSolverThatJoinedUnderLoadIsMeasuredAgain() {
    var crew = Puppet.ofSpeed(10);
    fleet.solver("a", crew);
    fleet.verify(fleet.submit(task, Request.newBuilder()), task);
    crew.speed = 1000;
    Processes.await(
        () -> fleet.view("a").orElseThrow().getCapacity().getSpeed() == 1000, () -> "it was not");
    fleet.solver("b", crew);
    assertEquals(1, fleet.verify(fleet.submit(task, Clients.equal(2)), task).getAttempt());
  }

  /** Load on the machine can only lower the share. */
  @Test
  void aLentCrewUsesNoMoreThanItsShare() {
    var threads = ManagementFactory.getThreadMXBean();
    Job job = longTask.job();
    var attempt =
        new Crew.Attempt(
            job,
            new Alone(job.planes()),
            job.inputs(longTask.problem()),
            Optional.empty(),
            Monitor.NONE);
    var crew = new LentCrew(new Workstation(1, () -> 0), () -> 0.25);
    long used = -threads.getCurrentThreadCpuTime();
    long passed = -System.nanoTime();
    try (Crew.Solved solved = crew.solve(attempt)) {
      used += threads.getCurrentThreadCpuTime();
      passed += System.nanoTime();
      assertEquals(60, solved.outcome().iterations());
    }
    assertTrue(used < 0.4 * passed, used + " ns of " + passed);
  }
}
