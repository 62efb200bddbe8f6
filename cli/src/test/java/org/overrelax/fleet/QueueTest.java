package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.fleet.Clients.equal;

import com.google.common.io.MoreFiles;
import io.grpc.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Field;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Regrouping;
import org.overrelax.proto.v1.Request;
import org.overrelax.proto.v1.Share;

class QueueTest extends PatientFleetFixture {
  private final Task task = Task.of(Method.MULTIGRID, 9, 15);

  @Test
  void jobsRunSideBySideAndTheRestWaitTheirTurn() {
    var crew = Puppet.holding();
    List.of("a", "b", "c").forEach(name -> fleet.solver(name, crew));
    long wide = fleet.submit(task, equal(2));
    long narrow = fleet.submit(task, equal(1));
    long last = fleet.submit(task, equal(3));
    assertEquals(2, fleet.untilHeld(wide, 1).getSlabsCount());
    assertEquals(1, fleet.untilHeld(narrow, 1).getSlabsCount());
    assertEquals("waiting for 3 solvers; 0 free", fleet.untilNote(last, "waiting"));
    crew.holding = false;
    List.of(wide, narrow, last).forEach(id -> fleet.verify(id, task));
  }

  @Test
  void aSmallJobPassesOneThatCannotRunButStarvesNoneThatCan() {
    var crew = Puppet.holding();
    List.of("a", "b").forEach(name -> fleet.solver(name, crew));
    long impossible = fleet.submit(task, equal(5));
    long first = fleet.submit(task, equal(1));
    fleet.untilHeld(first, 1);
    long wide = fleet.submit(task, equal(2));
    long late = fleet.submit(task, equal(1));
    fleet.untilNote(late, "waiting");
    crew.holding = false;
    assertTrue(
        fleet.verify(wide, task).getFinishedMillis()
            <= fleet.verify(late, task).getStartedMillis());
    assertEquals(State.STATE_QUEUED, fleet.operator.watch(impossible, 0).getRecord().getState());
  }

  @Test
  void aJobThatDoesNotFitSaysWhatIsLacking() {
    var small = new Puppet();
    small.memory = task.job().bytesNeeded(8);
    fleet.solver("a", small);
    long id = fleet.submit(task, Request.newBuilder());
    assertTrue(fleet.untilNote(id, "waiting for memory").contains("the job needs"));
    fleet.solver("b", small);
    assertEquals(Set.of(7, 8), Set.copyOf(Clients.planes(fleet.verify(id, task))));
  }

  @Test
  void aJobGetsOnlyItsGroup() {
    fleet.solver("a", new Puppet(), "lab");
    fleet.solver("b", new Puppet());
    long id = fleet.submit(task, equal(2).setGroup("lab"));
    assertEquals("waiting for 2 solvers in group 'lab'; 1 free", fleet.untilNote(id, "waiting"));
    fleet.operator.call(
        stub -> stub.regroup(Regrouping.newBuilder().setSolver("b").addJoin("lab").build()));
    fleet.verify(id, task);
    fleet.operator.call(
        stub -> stub.regroup(Regrouping.newBuilder().setSolver("a").addLeave("lab").build()));
    JobRecord job = fleet.verify(fleet.submit(task, equal(0).setGroup("lab")), task);
    assertEquals(List.of("b"), job.getSharesList().stream().map(Share::getName).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"f", "guess"})
  void aFieldMayBeAnEarlierResult(String field) {
    Task first = Task.small();
    long earlier = fleet.submit(first, equal(2));
    long later = fleet.submit(task, equal(2).setAfter(earlier).addResultAs(field));
    fleet.untilNote(later, "waiting for job " + earlier);
    List.of("a", "b").forEach(name -> fleet.solver(name, new Puppet()));
    try (Result result = first.alone()) {
      fleet.verify(later, task.with(field, result.solution()));
    }
  }

  @Test
  void aResultIsCheckedLikeAnyOtherInput() {
    fleet.solver("a", new Puppet());
    long negative = fleet.submit(Task.small().with("f", new Field.Constant(-100)), equal(1));
    JobRecord job = fleet.end(fleet.submit(task, equal(1).setAfter(negative).addResultAs("k")));
    var refusal = assertThrows(BadInputException.class, () -> fleet.operator.fetch(job));
    assertTrue(refusal.getMessage().startsWith("the result of job 1: k is -"), refusal::getMessage);
  }

  @Test
  void anUnconvergedResultIsGoodOnlyAsAGuess() {
    fleet.solver("a", new Puppet());
    long rough = fleet.submit(task.with(options -> options.withMaxIterations(1)), equal(1));
    long source = fleet.submit(task, equal(1).setAfter(rough).addResultAs("f"));
    long guess = fleet.submit(task, equal(1).setAfter(rough).addResultAs("guess"));
    assertEquals("it follows job 1, which ended as iteration-limit", fleet.end(source).getNote());
    assertEquals(State.STATE_FINISHED, fleet.end(guess).getState());
  }

  @Test
  void jobsAfterALostOneSaySo() {
    long first = fleet.submit(task, equal(1));
    long second = fleet.submit(task, equal(1).setAfter(first));
    long third = fleet.submit(task, equal(1).setAfter(second));
    fleet.operator.cancel(first);
    assertEquals("it follows job 1, which ended as cancelled", fleet.end(second).getNote());
    assertEquals("it follows job 2, which ended as failed", fleet.end(third).getNote());
  }

  @Test
  void aChainThatCannotWorkIsRefusedAtOnce() {
    long other = fleet.submit(Task.of(Method.SOR, 5, 5), equal(1));
    assertRefused(Status.NOT_FOUND, () -> fleet.submit(task, equal(1).setAfter(9)));
    assertRefused(Status.INVALID_ARGUMENT, () -> fleet.submit(task, equal(1).addResultAs("f")));
    assertRefused(
        Status.INVALID_ARGUMENT,
        () -> fleet.submit(task, equal(1).setAfter(other).addResultAs("f")));
  }

  @Test
  void cancellingFreesTheSolversAndTheDisk() throws IOException {
    var crew = Puppet.holding();
    List.of("a", "b").forEach(name -> fleet.solver(name, crew));
    long id = fleet.submit(task, equal(2));
    fleet.untilHeld(id, 1);
    assertRefused(Status.FAILED_PRECONDITION, () -> fleet.operator.remove(id));
    assertEquals(State.STATE_CANCELLED, fleet.operator.cancel(id).getState());
    assertEquals(List.of("description", "record"), fleet.filesOf(id));
    crew.holding = false;
    long next = fleet.verify(fleet.submit(task, equal(2)), task).getId();
    assertEquals(List.of("description", "record", "solution"), fleet.filesOf(next));
  }

  @Test
  void aRemovedJobsNumberIsNeverUsedAgain() throws IOException {
    long id = fleet.submit(task, equal(1));
    fleet.operator.cancel(id);
    fleet.operator.remove(id);
    fleet.restart();
    assertFalse(Files.exists(fleet.folderOf(id)));
    assertEquals(id + 1, fleet.submit(task, equal(1)));
  }

  @Test
  void badInputLeavesNoJobBehind() throws IOException {
    Task bad = task.with("k", (box, into) -> Arrays.fill(into, box.y() == 11 ? -1 : 1));
    assertThrows(BadInputException.class, () -> fleet.submit(bad, equal(1)));
    assertEquals(List.of(), MoreFiles.listFiles(fleet.state.resolve("jobs")));
  }
}
