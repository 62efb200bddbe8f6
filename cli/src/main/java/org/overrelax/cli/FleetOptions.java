package org.overrelax.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.ToIntFunction;
import java.util.logging.Level;
import org.jspecify.annotations.Nullable;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.cli.fleet.FleetEngine;
import org.overrelax.cli.fleet.InnerFleet;
import org.overrelax.cli.fleet.OnSignal;
import org.overrelax.core.job.Engine;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.FileFault;
import org.overrelax.core.solve.Solver;
import org.overrelax.proto.v1.Request;
import org.overrelax.server.schedule.Policy;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which solvers a job gets. A mixin. */
final class FleetOptions {
  private enum Balance {
    EQUAL,
    MEASURED,
    DYNAMIC
  }

  @Mixin final OperatorOptions operator = new OperatorOptions();

  @Option(
      names = "--solvers",
      paramLabel = "N",
      description = "Wait for N solvers of a fleet or, with no --join, start N in this process.")
  private @Nullable Integer solvers;

  @Option(
      names = "--balance",
      paramLabel = "equal|measured|dynamic",
      description = "How a fleet's solvers share the planes. Default: dynamic.")
  private Balance balance = Balance.DYNAMIC;

  @Option(names = "--group", paramLabel = "GROUP", description = "Use only this group's solvers.")
  private String group = "";

  /** Whether a command that could work alone is to use a coordinator. */
  boolean isChosen() {
    if (!operator.join.isGiven() && (!group.isEmpty() || operator.join.overridesAddress())) {
      throw new BadInputException(
          (group.isEmpty() ? "--coordinator" : "--group")
              + " needs a fleet; give --join TOKEN_FILE");
    }
    return operator.join.isGiven() || solvers != null;
  }

  /** Lends a command the fleet that --join names, or else one inside this process. */
  int run(int threads, ToIntFunction<Engine> command) {
    if (operator.join.isGiven()) {
      try (FleetClient client = operator.client()) {
        return command.applyAsInt(engine(client, Request.newBuilder()));
      }
    }
    Solver.warmUp();
    Logs.start(Level.SEVERE);
    try (var fleet = new InnerFleet(solvers(), Math.max(1, threads / solvers()));
        var _ = new OnSignal(fleet::close)) {
      return command.applyAsInt(fleet);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "--solvers cannot keep its files in %s: %s. Make room, or set java.io.tmpdir"
              .formatted(System.getProperty("java.io.tmpdir"), FileFault.reason(e)),
          e);
    }
  }

  FleetEngine engine(FleetClient client, Request.Builder request) {
    request
        .setSolvers(solvers())
        .setBalance(Request.Balance.valueOf("BALANCE_" + balance))
        .setGroup(group);
    return new FleetEngine(client, request.build(), System.err::println);
  }

  private int solvers() {
    if (solvers != null && (solvers < 1 || solvers > Policy.MAX_SOLVERS)) {
      throw new BadInputException(
          "--solvers is %d; it must be from 1 to %d".formatted(solvers, Policy.MAX_SOLVERS));
    }
    return solvers == null ? 0 : solvers;
  }
}
