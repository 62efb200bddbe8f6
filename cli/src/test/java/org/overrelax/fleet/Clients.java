package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Stopwatch;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.cli.fleet.FleetEngine;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Dialer;
import org.overrelax.proto.Role;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobView;
import org.overrelax.proto.v1.Request;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.proto.v1.Stage;
import org.overrelax.rig.Processes;
import org.overrelax.standalone.Agent;
import org.overrelax.standalone.Crew;
import org.overrelax.standalone.OfferedFolder;

/** An operator and solvers within the test's process, for a coordinator that may be anywhere. */
class Clients implements AutoCloseable {
  /** Only a hang takes this long. */
  static final Duration PATIENCE = Duration.ofMinutes(3);

  final Path state;
  final FleetClient operator;
  private final Dialer dialer;
  private final Queue<Hand> solvers = new ConcurrentLinkedQueue<>();

  /** A solver, and the end of its thread. */
  record Hand(Agent agent, CompletableFuture<Void> ended) {
    void awaitEnd() {
      ended.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }
  }

  Clients(Path state, Dialer dialer) {
    this.state = state;
    this.dialer = dialer;
    operator = new FleetClient(connect(Role.OPERATOR), PATIENCE);
  }

  final Path token(Role role) {
    return state.resolve(role.fileName());
  }

  final Connection connect(Role role) {
    return new Connection(() -> Token.read(token(role)), dialer);
  }

  /** Returns once the solver has joined. */
  Hand solver(String name, Crew crew, String... groups) {
    return joined(
        name, start(connect(Role.SOLVER), settings(name, Optional.empty(), groups), crew));
  }

  Hand joined(String name, Hand solver) {
    Processes.await(
        () ->
            view(name)
                .filter(view ->
                    view.getCapacity().getSpeed() > 0
                        && view.getState() != SolverView.State.STATE_UNREACHABLE)
                .isPresent(),
        () -> operator.survey().toString());
    return solver;
  }

  Optional<SolverView> view(String solver) {
    return operator.survey().getSolversList().stream()
        .filter(view -> view.getName().equals(solver))
        .findAny();
  }

  static Agent.Settings settings(String name, Optional<OfferedFolder> offer, String... groups) {
    return new Agent.Settings(
        name, name, List.of(groups), offer, Duration.ofMillis(100), Duration.ZERO);
  }

  Hand start(Connection connection, Agent.Settings settings, Crew crew) {
    var agent = new Agent(connection, settings, crew);
    var solver =
        new Hand(
            agent, CompletableFuture.runAsync(agent::run, Thread.ofPlatform().daemon()::start));
    solvers.add(solver);
    return solver;
  }

  static Request.Builder equal(int solvers) {
    return Request.newBuilder().setSolvers(solvers).setBalance(Request.Balance.BALANCE_EQUAL);
  }

  long submit(Task task, Request.Builder request) {
    return new FleetEngine(operator, request.build(), _ -> {})
        .submit(task.problem(), task.options());
  }

  JobView until(long id, Predicate<JobView> condition) {
    var latest = new AtomicReference<JobView>();
    Processes.await(
        () -> condition.test(latest.updateAndGet(_ -> operator.watch(id, 0))), latest::toString);
    return latest.get();
  }

  /** Waits until a holding puppet has stopped this attempt, or a later one. */
  JobView untilHeld(long id, int attempt) {
    return until(
        id,
        view ->
            view.getRecord().getAttempt() >= attempt
                && view.getSlabsCount() > 0
                && view.getSlabsList().stream()
                    .allMatch(slab -> slab.getStage() == Stage.STAGE_SOLVING)
                && view.getHistoryList().getLast().getIteration() >= Puppet.HELD_FROM);
  }

  String untilNote(long id, String start) {
    return until(id, view -> view.getRecord().getNote().startsWith(start)).getRecord().getNote();
  }

  JobRecord end(long id) {
    var clock = Stopwatch.createStarted();
    return operator.await(
        id, view -> assertTrue(clock.elapsed().compareTo(PATIENCE) < 0, view::toString));
  }

  /** Waits for a job, and checks that it has the result that it would have alone. */
  JobRecord verify(long id, Task task) {
    JobRecord job = end(id);
    task.verify(operator.fetch(job));
    return job;
  }

  static List<Integer> planes(JobRecord job) {
    return job.getSharesList().stream().map(share -> share.getTo() - share.getFrom()).toList();
  }

  static void assertTold(JobRecord job, String words) {
    assertTrue(
        job.getEventsList().stream().anyMatch(event -> event.contains(words)), job::toString);
  }

  @Override
  public void close() throws IOException {
    operator.close();
    solvers.forEach(solver -> solver.agent().close());
    solvers.forEach(solver ->
        new Hand(solver.agent(), solver.ended().exceptionally(Clients::refusal)).awaitEnd());
  }

  /** Some tests mean a solver to be refused. Nothing else may end one. */
  private static Void refusal(Throwable fault) {
    assertInstanceOf(StatusRuntimeException.class, fault.getCause());
    return null;
  }
}
