package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.protobuf.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.cli.fleet.InProcessEndpoint;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Role;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.server.schedule.Policy;
import org.overrelax.standalone.Agent;

/**
 * One job on the real coordinator and solvers, under a schedule of faults. The seed fixes the job,
 * the fleet, the faults and the count of messages between them; real threads add their own order.
 */
final class Simulation {
  private static final Duration HEARTBEAT = Duration.ofMillis(5);
  static final List<Fault> FAULTS = List.copyOf(EnumSet.complementOf(EnumSet.of(Fault.NONE)));

  private final Random random;
  private final Policy policy;
  private final Multiset<Fault> struck;
  private final Queue<Fault> schedule = new ArrayDeque<>();
  private final List<Clients.Hand> solvers = new ArrayList<>();
  private final Testbed fleet;
  private final boolean sparesRehearsals;
  private int calm;
  private volatile long id;

  /** Each fault that strikes is counted in {@code struck}. */
  Simulation(long seed, Path state, Multiset<Fault> struck) {
    this.struck = struck;
    random = new Random(new SplittableRandom(seed).nextLong());
    policy = new Policy(0.002, 0.015, 0.06, random.nextDouble(0.006), 0, Integer.MAX_VALUE);
    fleet =
        new Testbed(
            state, new InProcessEndpoint(), policy, random.nextInt(4) == 0 ? 2000 : 1 << 20);
    random.ints(2 + random.nextInt(8), 0, FAULTS.size()).forEach(i -> schedule.add(FAULTS.get(i)));
    calm = random.nextInt(250);
    sparesRehearsals = random.nextInt(6) > 0;
  }

  /** Throws unless the job ends as it does alone. */
  JobRecord run() throws IOException {
    Task task = Task.random(random, 13, 70, 6);
    int size = 2 + random.nextInt(3);
    var request = Clients.equal(size).setBalanceValue(Math.min(2, random.nextInt(6)));
    try (fleet;
        var operator = new FleetClient(connect(Role.OPERATOR), Clients.PATIENCE)) {
      try {
        synchronized (this) {
          IntStream.range(0, size).forEach(i -> solvers.add(start(i)));
        }
        id = operator.submit(task.job(), task.job().inputs(task.problem()), request.build());
        JobRecord job = fleet.end(id);
        task.verify(operator.fetch(job));
        assertEquals(List.of(fleet.folderOf(id)), MoreFiles.listFiles(fleet.state.resolve("jobs")));
        return job;
      } finally {
        synchronized (this) {
          schedule.clear();
        }
      }
    }
  }

  private Connection connect(Role role) {
    return fleet.connect(role, new FaultyLink(policy, new Random(random.nextLong()), this::next));
  }

  /** So slow, by its own account, that even a tiny job is worth sharing. */
  private Clients.Hand start(int index) {
    String name = "solver-" + index;
    var settings =
        new Agent.Settings(name, name, List.of(), Optional.empty(), HEARTBEAT, Duration.ZERO);
    return fleet.start(connect(Role.SOLVER), settings, Puppet.ofSpeed(random.nextDouble(10, 100)));
  }

  private synchronized Fault next(Message message) {
    if (!counts(message)
        || schedule.isEmpty()
        || calm-- > 0
        || !suits(schedule.element(), message)) {
      return Fault.NONE;
    }
    Fault fault = schedule.remove();
    calm = random.nextInt(random.nextBoolean() ? 10 : 120);
    try {
      struck.add(fault, strike(fault) ? 1 : 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return fault;
  }

  /** Heartbeats and a joining solver's rehearsal would otherwise draw most of the faults. */
  private boolean counts(Message message) {
    return switch (message) {
      case FromSolver up when sparesRehearsals -> up.getTurn().getJob() > 0;
      case ToSolver down when sparesRehearsals ->
          down.hasOrders() || down.getPiece().getJob() + down.getTotal().getJob() > 0;
      case FromSolver up -> !up.hasStanding();
      default -> true;
    };
  }

  private static boolean suits(Fault fault, Message message) {
    return switch (fault) {
      case REPEAT -> message instanceof FromSolver || message instanceof ToSolver;
      case REPLAY -> FaultyLink.isOfARound(message);
      case CORRUPT -> !FaultyLink.corrupt(message).equals(message);
      default -> true;
    };
  }

  private boolean strike(Fault fault) throws IOException {
    switch (fault) {
      case KILL_SOLVER -> replace(Agent::close);
      case DRAIN_SOLVER -> replace(Agent::leave);
      case RESTART_COORDINATOR -> fleet.restart();
      case DAMAGE_CHECKPOINT -> {
        boolean found = damageCheckpoint();
        replace(Agent::close);
        return found;
      }
      default -> {}
    }
    return true;
  }

  private void replace(Consumer<Agent> end) {
    int index = random.nextInt(solvers.size());
    end.accept(solvers.get(index).agent());
    solvers.set(index, start(index));
  }

  private boolean damageCheckpoint() {
    try {
      for (String name : fleet.filesOf(id)) {
        if (name.startsWith("checkpoint")) {
          Testbed.damage(fleet.folderOf(id).resolve(name));
          return true;
        }
      }
      return false;
    } catch (IOException gone) {
      return false;
    }
  }
}
