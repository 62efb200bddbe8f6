package org.overrelax.bench.fleet;

import com.google.common.base.Stopwatch;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.proto.Role;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Request;

/** What the coordinator costs a job: in memory, in time, and after a failure. */
final class Overheads {
  private Overheads() {}

  static Options sweeps(int count) {
    return Options.of(Method.SOR).withOmega(1.9).withMaxIterations(count).withTolerance(0);
  }

  private static Request.Builder equal(int solvers) {
    return Request.newBuilder().setSolvers(solvers).setBalance(Request.Balance.BALANCE_EQUAL);
  }

  static void heap() throws IOException {
    try (var rig = new Rig("-Xmx256m")) {
      rig.solver();
      rig.solver();
      Path problem = rig.poisson("\"1 + z\"", 512, 512, 512);
      JobRecord job = rig.await(rig.queue(problem, sweeps(16), equal(2)));
      String peak =
          Files.readAllLines(Path.of("/proc/" + rig.coordinator.pid(), "status")).stream()
              .filter(line -> line.startsWith("VmHWM"))
              .findAny()
              .orElseThrow();
      System.out.printf(
          "512^3 with varying k: %d sweeps, %d recoveries, %.0f s in all; the coordinator's %s%n",
          job.getEnding().getIterations(),
          job.getRecoveries(),
          (job.getFinishedMillis() - job.getSubmittedMillis()) / 1e3,
          peak.replaceAll("\\s+", " "));
    }
  }

  static void loopback(int cells) throws IOException {
    try (var rig = new Rig("")) {
      rig.solver();
      rig.solver();
      rig.awaitSolvers(2);
      Path problem = rig.poisson("1", cells, cells, cells);
      for (int job = 1; job <= 3; job++) {
        double fleet =
            seconds(
                rig.report(
                    "submit",
                    problem,
                    "--json",
                    "--solvers=2",
                    "--balance=equal",
                    "--join",
                    rig.token(Role.OPERATOR)));
        double alone = seconds(rig.report("solve", problem, "--json", "--threads=2"));
        System.out.printf(
            "job %d: two solvers %.2f s, one process %.2f s: %.2f times%n",
            job, fleet, alone, fleet / alone);
      }
    }
  }

  private static double seconds(JsonObject report) {
    JsonObject seconds = report.getAsJsonObject("seconds");
    return seconds.get("setup").getAsDouble() + seconds.get("solve").getAsDouble();
  }

  static void recovery() throws IOException {
    try (var rig = new Rig("")) {
      rig.solver();
      Process[] victims = {rig.solver(), rig.solver()};
      long id = rig.queue(rig.poisson("1", 512, 512), sweeps(Integer.MAX_VALUE), equal(3));
      String[] signals = {"-KILL", "-STOP"};
      for (int i = 0; i < signals.length; i++) {
        int attempt = i + 1;
        Rig.until(() -> rig.client.watch(id, 0).getRound() > 100);
        var clock = Stopwatch.createStarted();
        new ProcessBuilder("sh", "-c", "kill " + signals[i] + " " + victims[i].pid())
            .start()
            .onExit()
            .join();
        Rig.until(() -> rig.client.watch(id, 0).getRecord().getAttempt() > attempt);
        System.out.printf("kill %s: a new attempt after %s%n", signals[i], clock);
      }
    }
  }

  static void checkpoints() throws IOException {
    try (var rig = new Rig("")) {
      rig.solver();
      rig.solver();
      long id = rig.queue(rig.poisson("1", 2048, 2048), sweeps(Integer.MAX_VALUE), equal(2));
      Rig.until(() -> rig.client.watch(id, 500).getHistoryCount() > 0);
      var clock = Stopwatch.createStarted();
      Rig.until(() -> rig.client.watch(id, 2000).hasRecord() && clock.elapsed().toSeconds() >= 40);
      var view = rig.client.watch(id, 0);
      System.out.printf(
          "%d checkpoints took %.2f s of %s: %.1f %%%n",
          view.getCheckpoints(),
          view.getCheckpointSeconds(),
          clock,
          1e5 * view.getCheckpointSeconds() / (double) clock.elapsed().toMillis());
    }
  }
}
