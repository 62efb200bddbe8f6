package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.fleet.Clients.assertTold;
import static org.overrelax.fleet.Clients.equal;
import static org.overrelax.fleet.Testbed.obstruct;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.Empty;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.overrelax.cli.fleet.InProcessEndpoint;
import org.overrelax.cli.fleet.JobLostException;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.fleet.Clients.Hand;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Role;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.JobList;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Listing;
import org.overrelax.rig.Processes;
import org.overrelax.server.Coordinator;
import org.overrelax.server.schedule.Policy;
import org.overrelax.standalone.Agent;

/** One failure at a time, each at a chosen moment. */
class RecoveryTest extends FleetFixture {
  private final Puppet crew = Puppet.holding();
  private final Task task = Task.of(Method.MULTIGRID, 9, 15);

  @ParameterizedTest
  @EnumSource
  void aLeavingSolverHandsItsPlanesBack(Method method) throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      Task task = Task.of(method, 7, 9, 11);
      fleet.solver("a", crew);
      Hand leaver = fleet.solver("b", crew);
      long id = fleet.submit(task, equal(2));
      fleet.untilHeld(id, 1);
      leaver.agent().leave();
      leaver.awaitEnd();
      assertTrue(
          fleet.untilHeld(id, 2).getRecord().getCheckpoint().getIteration() > Puppet.HELD_FROM);
      crew.holding = false;
      JobRecord job = fleet.verify(id, task);
      assertEquals(0, job.getRecoveries());
      assertEquals(List.of(11), Clients.planes(job));
    }
  }

  @Test
  void aJobWhoseSolversAreGoneWaitsAndSaysSo() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.BRISK)) {
      Hand only = fleet.solver("a", crew);
      long id = fleet.submit(task, equal(1));
      fleet.until(id, view -> view.getRecord().hasCheckpoint());
      only.agent().close();
      fleet.untilNote(id, "waiting for 1 solver");
      fleet.solver("b", new Puppet());
      JobRecord job = fleet.verify(id, task);
      assertEquals(1, job.getRecoveries());
      assertTrue(
          job.getEvents(2).matches(".* attempt 2 starts at iteration [1-9].*"), job::toString);
    }
  }

  @Test
  void aBrokenStreamCostsNoRollback() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      var messages = new AtomicInteger();
      var link =
          new FaultyLink(
              Testbed.PATIENT,
              new Random(1),
              _ -> messages.incrementAndGet() % 41 == 0 ? Fault.CUT : Fault.NONE);
      fleet.solver("a", new Puppet());
      fleet.start(
          fleet.connect(Role.SOLVER, link), Clients.settings("b", Optional.empty()), new Puppet());
      JobRecord job = fleet.verify(fleet.submit(task, equal(2)), task);
      assertEquals(1, job.getAttempt());
      assertTrue(messages.get() > 200);
    }
  }

  @Test
  void aClosedSolverEndsAStreamThatItsChannelMissed() throws IOException {
    var endpoint = new InProcessEndpoint();
    ManagedChannel other = endpoint.dialer().dial(null);
    var detour =
        new ClientInterceptor() {
          @Override
          public <Q, A> ClientCall<Q, A> interceptCall(
              MethodDescriptor<Q, A> method, CallOptions options, Channel own) {
            return other.newCall(method, options);
          }
        };
    try (var fleet = new Testbed(folder, endpoint, Testbed.BRISK, 1 << 20)) {
      var settings = Clients.settings("a", Optional.empty());
      fleet
          .joined("a", fleet.start(fleet.connect(Role.SOLVER, detour), settings, crew))
          .agent()
          .close();
      Processes.await(() -> fleet.view("a").isEmpty(), () -> "the solver is still listed");
    } finally {
      other.shutdownNow();
    }
  }

  @Test
  void aFaultInTheUplinkEndsTheSolver() {
    var fault = new IllegalStateException("no way to dial");
    var connection =
        new Connection(
            () -> {
              throw fault;
            },
            _ -> null);
    var agent = new Agent(connection, Clients.settings("a", Optional.empty()), crew);
    assertSame(
        fault,
        assertTimeoutPreemptively(
            Clients.PATIENCE, () -> assertThrows(IllegalStateException.class, agent::run)));
  }

  @Test
  void aLongSweepIsNotTakenForADeath() throws IOException {
    var policy = new Policy(0.05, 1, 1.5, 100, 1, 1);
    try (var fleet = Testbed.inProcess(folder, policy)) {
      var slow = new Puppet();
      slow.beforeSolving = () -> Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
      fleet.solver("a", slow);
      assertEquals(1, fleet.verify(fleet.submit(task, equal(1)), task).getAttempt());
    }
  }

  @Test
  void aJobThatKeepsKillingItsSolversFailsWithTheCause() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      crew.beforeSolving =
          () -> {
            throw new OutOfMemoryError("no room for the slab");
          };
      fleet.solver("a", crew);
      JobRecord job = fleet.end(fleet.submit(task, equal(1)));
      assertEquals(State.STATE_FAILED, job.getState());
      assertEquals(
          "3 attempts in a row were lost, the last as solver a failed: java.lang.OutOfMemoryError: no room for the slab",
          job.getNote());
      log.clear();
    }
  }

  @Test
  void aJobOutlivesMoreDeathsThanItHasStrikes() throws IOException {
    var policy = new Policy(0.01, 0.02, 400, 400, 1, 3);
    try (var fleet = Testbed.inProcess(folder, policy)) {
      long id = fleet.submit(task, equal(1));
      for (int attempt = 1; attempt <= 5; attempt++) {
        Hand doomed = fleet.solver("s" + attempt, crew);
        fleet.untilHeld(id, attempt);
        fleet.until(id, view -> view.getRecord().getStrikes() < 2);
        doomed.agent().close();
      }
      fleet.solver("last", new Puppet());
      assertEquals(5, fleet.verify(id, task).getRecoveries());
    }
  }

  @Test
  void aRestartKeepsTokensQueueCheckpointsAndResults() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      Hand first = fleet.solver("a", new Puppet());
      long done = fleet.end(fleet.submit(task, equal(1))).getId();
      first.agent().leave();
      first.awaitEnd();
      long running = checkpointed(fleet);
      long queued = fleet.submit(task, equal(1));
      Token token = Token.read(fleet.token(Role.SOLVER));
      fleet.restart();
      assertEquals(token, Token.read(fleet.token(Role.SOLVER)));
      fleet.solver("c", new Puppet());
      fleet.verify(done, task);
      assertTold(fleet.verify(running, task), "attempt 2 starts at iteration 3");
      fleet.verify(queued, task);
    }
  }

  @Test
  void aHaltLeavesEveryJobAtACheckpoint() throws Exception {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      List<Hand> solvers = List.of(fleet.solver("a", crew), fleet.solver("b", crew));
      long id = fleet.submit(task, equal(2));
      fleet.untilHeld(id, 1);
      fleet.operator.call(stub -> stub.halt(Empty.getDefaultInstance()));
      fleet.coordinator().awaitHalt();
      solvers.forEach(Hand::awaitEnd);
      fleet.restart();
      List.of("c", "d").forEach(name -> fleet.solver(name, new Puppet()));
      JobRecord job = fleet.verify(id, task);
      assertEquals(0, job.getRecoveries());
      assertTold(job, "attempt 2 starts at iteration 3");
    }
  }

  @Test
  void aDamagedCheckpointIsReportedAndTheJobStartsAfresh() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      long id = checkpointed(fleet);
      Testbed.damage(fleet.folderOf(id).resolve("checkpoint-1-3"));
      fleet.solver("c", new Puppet());
      assertTold(fleet.verify(id, task), "the checkpoint is damaged");
    }
  }

  @Test
  void damagedInputsAndResultsAreNeverTakenForGood() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      long spoilt = fleet.submit(task, equal(1));
      Testbed.damage(fleet.folderOf(spoilt).resolve("inputs"));
      fleet.solver("a", new Puppet());
      assertEquals(
          "the stored inputs are damaged; submit the job again", fleet.end(spoilt).getNote());

      JobRecord job = fleet.verify(fleet.submit(task, equal(1)), task);
      Testbed.damage(fleet.folderOf(job.getId()).resolve("solution"));
      assertThrows(JobLostException.class, () -> fleet.operator.fetch(job));
    }
  }

  @Test
  void aDamagedRecordCostsOnlyItsOwnJob() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      long spoilt = fleet.submit(task, equal(1));
      long sound = fleet.submit(task, equal(1));
      Testbed.damage(fleet.folderOf(spoilt).resolve("record"));
      fleet.restart();
      fleet.solver("a", new Puppet());
      fleet.verify(sound, task);
      JobList jobs =
          fleet.operator.call(stub -> stub.list(Listing.newBuilder().setLatest(9).build()));
      assertEquals("its record is damaged", jobs.getJobs(0).getNote());
      assertTrue(fleet.filesOf(spoilt).contains("inputs"));
    }
  }

  /** Every write to the device fails as on a full disk. */
  @Test
  void aSolutionWaitsInItsSolversUntilTheDiskHasRoom() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      fleet.solver("a", crew);
      long id = fleet.submit(task, equal(1));
      fleet.untilHeld(id, 1);
      Path full =
          Files.createSymbolicLink(
              fleet.folderOf(id).resolve("attempt-1/solution"), Path.of("/dev/full"));
      crew.holding = false;
      fleet.untilNote(id, "waiting, because the coordinator's disk refuses a write");
      Files.delete(full);
      assertEquals(1, fleet.verify(id, task).getAttempt());
    }
  }

  @Test
  void aJobKeepsItsInputsUntilItsEndIsOnDisk() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      fleet.solver("a", crew);
      long id = fleet.submit(task, equal(1));
      fleet.untilHeld(id, 1);
      obstruct(fleet.folderOf(id).resolve("record.new"));
      crew.holding = false;
      fleet.until(id, view -> view.getRecord().hasEnding());
      assertTrue(fleet.filesOf(id).contains("inputs"));
      fleet.restart();
      assertEquals(2, fleet.verify(id, task).getAttempt());
    }
  }

  @Test
  void aFailureThatIsNotOnDiskCostsNoInputsAndNoCheckpoint() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      long id = checkpointed(fleet);
      var failing = new Puppet();
      failing.beforeSolving =
          () -> {
            obstruct(fleet.folderOf(id).resolve("record.new"));
            throw new BadInputException("a passing fancy");
          };
      Hand solver = fleet.solver("c", failing);
      assertTold(
          fleet.until(id, view -> view.getRecord().getState() == State.STATE_FAILED).getRecord(),
          "a restart would run it again");
      solver.agent().close();
      fleet.restart();
      fleet.solver("d", new Puppet());
      assertTold(fleet.verify(id, task), "attempt 3 starts at iteration 3");
    }
  }

  @Test
  void aJobWhoseEndIsNotOnDiskKeepsItsInputsUntilItIsRemoved() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      long id = fleet.submit(task, equal(1));
      obstruct(fleet.folderOf(id).resolve("record.new"));
      assertTold(fleet.operator.cancel(id), "a restart would run it again");
      assertTrue(fleet.filesOf(id).contains("inputs"));
      fleet.operator.remove(id);
      assertFalse(Files.exists(fleet.folderOf(id)));
      assertEquals(List.of(), fleet.operator.survey().getJobsList());
    }
  }

  @Test
  void removingTheLastJobMakesRoomBeforeItWrites() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      fleet.solver("a", new Puppet());
      long id = fleet.end(fleet.submit(task, equal(1))).getId();
      obstruct(folder.resolve("last-job.new"));
      assertRefused(Status.FAILED_PRECONDITION, () -> fleet.operator.remove(id));
      assertEquals(List.of(), fleet.filesOf(id));
      fleet.restart();
      assertEquals(id + 1, fleet.submit(task, equal(1)));
    }
  }

  @Test
  void aSolverLostWhileTheDiskRefusesItsSolutionIsReplaced() throws IOException {
    try (var fleet = Testbed.inProcess(folder, new Policy(0.01, 0.02, 400, 400, 1, 3))) {
      Hand doomed = fleet.solver("a", crew);
      long id = fleet.submit(task, equal(1));
      fleet.untilHeld(id, 1);
      obstruct(fleet.folderOf(id).resolve("solution"));
      crew.holding = false;
      fleet.untilNote(id, "waiting, because the coordinator's disk refuses a write");
      doomed.agent().close();
      fleet.solver("b", crew);
      assertEquals(1, fleet.verify(id, task).getRecoveries());
    }
  }

  @Test
  void aChainedJobWaitsOutAFullDisk() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT);
        Result result = Task.small().alone()) {
      long earlier = fleet.submit(Task.small(), equal(1));
      long later = fleet.submit(task, equal(1).setAfter(earlier).addResultAs("f"));
      Path obstacle = obstruct(fleet.folderOf(later).resolve("spliced"));
      fleet.solver("a", new Puppet());
      fleet.untilNote(later, "waiting for the coordinator's disk");
      Files.delete(obstacle);
      fleet.verify(later, task.with("f", result.solution()));
    }
  }

  @Test
  void aChainedJobFailsIfTheEarlierResultIsDamaged() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      fleet.solver("a", new Puppet());
      long earlier = fleet.end(fleet.submit(Task.small(), equal(1))).getId();
      Testbed.damage(fleet.folderOf(earlier).resolve("solution"));
      JobRecord job = fleet.end(fleet.submit(task, equal(1).setAfter(earlier).addResultAs("f")));
      assertTrue(job.getNote().matches("it follows job 1, .* is damaged"), job::toString);
    }
  }

  @Test
  void aFullDiskSkipsACheckpoint() throws IOException {
    try (var fleet = Testbed.inProcess(folder, Testbed.PATIENT)) {
      Hand leaver = fleet.solver("a", crew);
      long id = fleet.submit(task, equal(1));
      fleet.untilHeld(id, 1);
      Files.createSymbolicLink(
          fleet.folderOf(id).resolve("attempt-1/checkpoint-3"), Path.of("/dev/full"));
      leaver.agent().leave();
      fleet.until(id, view -> view.getRecord().getEventsCount() > 1);
      crew.holding = false;
      fleet.solver("b", crew);
      assertTold(fleet.verify(id, task), "a checkpoint is skipped, because the coordinator's disk");
    }
  }

  @Test
  void aStateFolderAdmitsOneCoordinatorOfItsOwnFormat() throws IOException {
    Executable second = () -> Coordinator.start(folder, new InProcessEndpoint());
    try (var _ = Testbed.inProcess(folder, Testbed.PATIENT)) {
      assertTrue(
          assertThrows(BadInputException.class, second)
              .getMessage()
              .startsWith("another coordinator"));
    }
    Files.writeString(folder.resolve("format"), "overrelax-state 2\n");
    assertTrue(
        assertThrows(BadInputException.class, second).getMessage().contains("run the version"));
  }

  /** Returns a job that waits at a checkpoint of iteration 3, with no solver left. */
  private long checkpointed(Testbed fleet) {
    Hand solver = fleet.solver("b", crew);
    long id = fleet.submit(task, equal(1));
    fleet.untilHeld(id, 1);
    solver.agent().leave();
    solver.awaitEnd();
    return id;
  }
}
