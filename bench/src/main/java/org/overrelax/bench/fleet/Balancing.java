package org.overrelax.bench.fleet;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.AtomicDouble;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import org.overrelax.cli.fleet.Tables;
import org.overrelax.cli.fleet.Topology;
import org.overrelax.core.job.Options;
import org.overrelax.core.local.Machine;
import org.overrelax.proto.Role;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Request;
import org.overrelax.proto.v1.Request.Balance;
import org.overrelax.server.schedule.Views;
import org.overrelax.standalone.LentCrew;
import org.overrelax.standalone.Workstation;

/** Uneven fleets, made by lending each solver a share of one core. */
final class Balancing {
  /** The cluster of Souza, Rexachs and Luque, whose machines differed 40 to 1. */
  private static final double[] SPEEDS = {1, 1, 1, 1, 0.075, 0.025};

  /** Small enough that six solvers leave the coordinator room on two cores. */
  private static final double FASTEST_SHARE = 0.25;

  private Balancing() {}

  static void uneven(boolean bySor, String modes, String cells, String k) throws IOException {
    try (var rig = new Rig("")) {
      for (int i = 0; i < SPEEDS.length; i++) {
        rig.solver(
            "--name", i, "--group", i, "--cpu-share", SPEEDS[i] * FASTEST_SHARE, "--warm-up", 3);
        rig.awaitSolvers(i + 1); // One at a time, as each would have a machine to itself.
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(6)); // The last confirms its speed.
      System.out.println(Tables.solvers(rig.client.survey()));
      System.out.println(Topology.of(rig.client.survey()).table());
      Path problem =
          rig.poisson(
              k,
              Splitter.on('x').splitToStream(cells).map(Integer::valueOf).toArray(Integer[]::new));
      Options options = bySor ? Overheads.sweeps(512) : Options.DEFAULT;
      var _ =
          rig.await(
              rig.queue(problem, options.withMaxIterations(bySor ? 256 : 4), Request.newBuilder()));
      double alone = Double.POSITIVE_INFINITY;
      for (int run = 0; run < 2; run++) {
        var fastest = Request.newBuilder().setGroup("0");
        alone = Math.min(alone, Rig.seconds(rig.await(rig.queue(problem, options, fastest))));
      }
      double ideal = Arrays.stream(SPEEDS).sum();
      System.out.printf("the fastest alone: %.2f s; the ideal speed-up is %.2f%n", alone, ideal);
      for (String mode : Splitter.on(',').split(modes)) {
        Balance balance = Balance.valueOf("BALANCE_" + mode.toUpperCase(Locale.ROOT));
        JobRecord job =
            rig.await(rig.queue(problem, options, Request.newBuilder().setBalance(balance)));
        double speedUp = alone / Rig.seconds(job);
        System.out.printf(
            "%s: speed-up %.2f, %.0f %% of the ideal%n",
            describe(job), speedUp, 100 * speedUp / ideal);
      }
    }
  }

  static void slowdown() throws IOException {
    double full = 0.8;
    int sweeps = 19_200;
    var share = new AtomicDouble(full);
    try (var rig = new Rig("")) {
      rig.solver("--cpu-share", full);
      rig.agent(
          "slowed",
          new LentCrew(new Workstation(1, Machine::availableMemory), share::get),
          Duration.ofSeconds(6));
      rig.awaitSolvers(2);
      Path problem = rig.poisson("1", 1024, 4096);
      var _ = rig.await(rig.queue(problem, Overheads.sweeps(sweeps / 16), Request.newBuilder()));
      double steady =
          Rig.seconds(
              rig.await(
                  rig.queue(
                      problem,
                      Overheads.sweeps(sweeps),
                      Request.newBuilder().setBalance(Balance.BALANCE_EQUAL))));
      System.out.printf("undisturbed: %.1f s%n", steady);

      long id = rig.queue(problem, Overheads.sweeps(sweeps), Request.newBuilder());
      Rig.until(() -> iteration(rig, id) >= sweeps / 4);
      share.set(full / 4);
      double done = (double) iteration(rig, id) / sweeps;
      double ideal = steady * (done + (1 - done) * 2 / 1.25);
      JobRecord job = rig.await(id);
      System.out.printf(
          "%s: %.2f times the ideal %.1f s%n", describe(job), Rig.seconds(job) / ideal, ideal);
    }
  }

  static void busyLink() throws IOException {
    double gigabit = 125e6;
    try (var rig = new Rig("");
        var link = new NarrowLink(Token.read(rig.token(Role.SOLVER)).address(), gigabit)) {
      rig.solver();
      rig.solver("--coordinator", link.address());
      rig.awaitSolvers(2);
      Path problem = rig.poisson("1", 4096, 4096);
      var equal = Request.newBuilder().setBalance(Balance.BALANCE_EQUAL);
      var _ = rig.await(rig.queue(problem, Overheads.sweeps(128), equal));
      for (double taken : new double[] {0, 0.5, 0.9}) {
        link.setRate(gigabit * (1 - taken));
        JobRecord job = rig.await(rig.queue(problem, Overheads.sweeps(512), equal));
        System.out.printf(
            "%.0f %% of 1 Gb/s taken: 512 sweeps of 4096^2 take %.2f s, and %.1f s with the transfers%n",
            100 * taken,
            Rig.seconds(job),
            (job.getFinishedMillis() - job.getStartedMillis()) / 1e3);
      }
    }
  }

  private static int iteration(Rig rig, long id) {
    var view = rig.client.watch(id, 100);
    return view.getHistoryCount() == 0 ? 0 : view.getHistoryList().getLast().getIteration();
  }

  private static String describe(JobRecord job) {
    return "%s, %d attempts, planes %s, %.2f s"
        .formatted(
            Views.word(job.getRequest().getBalance().name()),
            job.getAttempt(),
            job.getSharesList().stream().map(share -> share.getTo() - share.getFrom()).toList(),
            Rig.seconds(job));
  }
}
