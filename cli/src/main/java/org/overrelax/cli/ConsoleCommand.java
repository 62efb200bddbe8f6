package org.overrelax.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.Empty;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.cli.fleet.MessageJson;
import org.overrelax.cli.fleet.Tables;
import org.overrelax.cli.fleet.Topology;
import org.overrelax.core.report.Json;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.JobList;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobView;
import org.overrelax.proto.v1.Listing;
import org.overrelax.proto.v1.Regrouping;
import org.overrelax.proto.v1.Rotation;
import org.overrelax.proto.v1.SolverName;
import org.overrelax.proto.v1.SolverView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that ask the coordinator one thing and print its answer. */
abstract class ConsoleCommand implements Callable<Integer> {

  @Mixin private final OperatorOptions operator = new OperatorOptions();

  @Mixin private final Printer printer = new Printer();

  abstract Answer ask(FleetClient client);

  @Override
  public Integer call() {
    try (FleetClient client = operator.client()) {
      printer.print(ask(client.reached()));
      return Exit.OK;
    }
  }

  /** A command about one job. */
  abstract static class AboutJob extends ConsoleCommand {
    @Parameters(paramLabel = "JOB", description = "The job's number.")
    long job;
  }

  /** A command about one solver. */
  abstract static class AboutSolver extends ConsoleCommand {
    @Parameters(paramLabel = "SOLVER", description = "The solver's name.")
    String solver = "";
  }

  @Command(name = "jobs", description = "List a fleet's jobs.")
  static final class Jobs extends ConsoleCommand {
    @Option(names = "--latest", paramLabel = "N", description = "Ended jobs to list. Default: 50.")
    private int latest = 50;

    @Override
    Answer ask(FleetClient client) {
      JobList jobs = client.call(stub -> stub.list(Listing.newBuilder().setLatest(latest).build()));
      return new Answer(MessageJson.of(jobs), Tables.jobs(jobs.getJobsList()));
    }
  }

  @Command(name = "status", description = "Show a job's progress, slabs and events.")
  static final class JobStatus extends AboutJob {
    @Override
    Answer ask(FleetClient client) {
      JobView view = client.watch(job, 0);
      Json json =
          MessageJson.of(view.getRecord())
              .with("round", view.getRound())
              .with("slabs", view.getSlabsList().stream().map(MessageJson::of).toList())
              .with("history", view.getHistoryList().stream().map(MessageJson::of).toList());
      return new Answer(json, Tables.status(view));
    }
  }

  @Command(name = "cancel", description = "Stop a job, and discard its work.")
  static final class Cancel extends AboutJob {
    @Override
    Answer ask(FleetClient client) {
      JobRecord record = client.cancel(job);
      return new Answer(MessageJson.of(record), Tables.jobs(List.of(record)));
    }
  }

  @Command(name = "remove", description = "Delete an ended job, with its result.")
  static final class Remove extends AboutJob {
    @Override
    Answer ask(FleetClient client) {
      return new Answer(MessageJson.of(client.remove(job)), "Removed job " + job + ".");
    }
  }

  @Command(name = "solvers", description = "List a fleet's solvers.")
  static final class Solvers extends ConsoleCommand {
    @Override
    Answer ask(FleetClient client) {
      FleetView fleet = client.survey();
      Json json =
          new Json()
              .with("solvers", fleet.getSolversList().stream().map(MessageJson::of).toList())
              .with("spread", fleet.getSpread());
      return new Answer(json, Tables.solvers(fleet));
    }
  }

  @Command(name = "topology", description = "Show a fleet's measured links.")
  static final class Links extends ConsoleCommand {
    @Option(names = "--graphviz", description = "Print a graph for dot.")
    private boolean graphviz;

    @Override
    Answer ask(FleetClient client) {
      var topology = Topology.of(client.survey());
      return new Answer(topology.json(), graphviz ? topology.graphviz() : topology.table());
    }
  }

  @Command(name = "group", description = "Move a solver into or out of groups.")
  static final class Group extends AboutSolver {
    @Option(names = "--add", paramLabel = "GROUP", description = "A group to join.")
    private List<String> add = new ArrayList<>();

    @Option(names = "--drop", paramLabel = "GROUP", description = "A group to leave.")
    private List<String> drop = new ArrayList<>();

    @Override
    Answer ask(FleetClient client) {
      var change = Regrouping.newBuilder().setSolver(solver).addAllJoin(add).addAllLeave(drop);
      SolverView view = client.call(stub -> stub.regroup(change.build()));
      return new Answer(MessageJson.of(view), view.getName() + " is in " + view.getGroupsList());
    }
  }

  @Command(name = "drain", description = "Have a solver hand back its planes and exit.")
  static final class Drain extends AboutSolver {
    private static final Duration POLL = Duration.ofMillis(200);

    @Override
    Answer ask(FleetClient client) {
      long start = System.nanoTime();
      client.call(stub -> stub.drain(SolverName.newBuilder().setName(solver).build()));
      while (client.survey().getSolversList().stream().anyMatch(this::isStillThere)) {
        if (System.nanoTime() - start > client.patience().toNanos()) {
          throw Status.DEADLINE_EXCEEDED
              .withDescription(
                  solver + " has not left yet; it will after its job's next checkpoint")
              .asRuntimeException();
        }
        Uninterruptibles.sleepUninterruptibly(POLL);
      }
      return new Answer(new Json().with("drained", solver), solver + " has left.");
    }

    /** One that was restarted meanwhile has the same name, but is not leaving. */
    private boolean isStillThere(SolverView view) {
      return view.getName().equals(solver)
          && (view.getState() == SolverView.State.STATE_LEAVING
              || view.getState() == SolverView.State.STATE_UNREACHABLE);
    }
  }

  @Command(name = "halt", description = "Checkpoint every job, then stop solvers and coordinator.")
  static final class Halt extends ConsoleCommand {
    @Override
    Answer ask(FleetClient client) {
      client.call(stub -> stub.halt(Empty.getDefaultInstance()));
      return new Answer(
          new Json().with("halted", true),
          "Halted. The jobs go on when a coordinator starts from the same folder.");
    }
  }

  @Command(name = "rotate", description = "Replace a token, so that its old copies stop working.")
  static final class Rotate extends ConsoleCommand {
    @Parameters(paramLabel = "solver|operator", description = "Which token.")
    private String role = "";

    @Override
    Answer ask(FleetClient client) {
      client.call(stub -> stub.rotate(Rotation.newBuilder().setRole(role).build()));
      return new Answer(
          new Json().with("rotated", role),
          "The new " + role + ".token is in the coordinator's state folder.");
    }
  }
}
