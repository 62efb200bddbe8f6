package org.overrelax.cli.fleet;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Result;
import org.overrelax.core.local.Machine;
import org.overrelax.core.problem.Problem;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Role;
import org.overrelax.proto.v1.Request;
import org.overrelax.server.Coordinator;
import org.overrelax.server.schedule.Policy;
import org.overrelax.standalone.Agent;
import org.overrelax.standalone.Crew;
import org.overrelax.standalone.Workstation;

/** A coordinator and equal solvers inside this process, with a temporary state folder. */
public final class InnerFleet implements Engine, AutoCloseable {
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** Its solvers cannot be lost one by one, so it takes no checkpoints and tries a job once. */
  private static final Policy POLICY =
      new Policy(Policy.DEFAULT.tick(), NEVER, NEVER, NEVER, NEVER, 1);

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Closer parts = Closer.create();
  private final InProcessEndpoint endpoint = new InProcessEndpoint();
  private final Coordinator coordinator;
  private final FleetEngine engine;

  public InnerFleet(int solvers, int threadsEach) throws IOException {
    Path folder = Files.createTempDirectory("overrelax-");
    parts.register(() -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE));
    coordinator = Coordinator.start(folder, endpoint, POLICY, Runtime.getRuntime().maxMemory() / 4);
    parts.register(coordinator::close);
    for (int i = 1; i <= solvers; i++) {
      String name = ("solver-%0" + Integer.toString(solvers).length() + "d").formatted(i);
      var settings =
          new Agent.Settings(
              name, name, List.of(), Optional.empty(), Agent.Settings.HEARTBEAT, Duration.ZERO);
      var agent =
          new Agent(
              connect(Role.SOLVER),
              settings,
              new Unmeasured(new Workstation(threadsEach, () -> Long.MAX_VALUE)));
      parts.register(agent::close);
      Thread.ofPlatform().name(name).daemon().start(agent::run);
    }
    var client = new FleetClient(connect(Role.OPERATOR), PATIENCE);
    parts.register(client::close);
    var request =
        Request.newBuilder().setSolvers(solvers).setBalance(Request.Balance.BALANCE_EQUAL);
    engine = new FleetEngine(client, request.build(), _ -> {});
  }

  /** A crew whose speed does not matter, as all are alike. */
  private record Unmeasured(Crew crew) implements Crew {
    @Override
    public Resources resources() {
      return crew.resources();
    }

    @Override
    public double speed() {
      return 1e9;
    }

    @Override
    public Solved solve(Attempt attempt) {
      return crew.solve(attempt);
    }
  }

  private Connection connect(Role role) {
    return new Connection(() -> coordinator.token(role), endpoint.dialer());
  }

  @Override
  public Result solve(Problem problem, Options options, Consumer<Progress> progress) {
    Machine.requireRoomFor(Job.of(problem, options));
    long id = engine.submit(problem, options);
    Result result = engine.client().fetch(engine.follow(id, progress));
    engine.client().remove(id);
    return result;
  }

  @Override
  public synchronized void close() {
    try {
      parts.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
