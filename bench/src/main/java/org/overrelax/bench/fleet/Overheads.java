package org.overrelax.bench.fleet;

import com.google.common.base.Stopwatch;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.proto.Role;
import org.overrelax.proto.Token;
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
      System.out.printf(
          "512^3 with varying k: %d sweeps, %d recoveries, %.0f s in all; the coordinator's peak memory is %s%n",
          job.getEnding().getIterations(),
          job.getRecoveries(),
          (job.getFinishedMillis() - job.getSubmittedMillis()) / 1e3,
          status(rig.coordinator, "VmHWM"));
    }
  }

  static void manyJobs() throws IOException {
    try (var rig = new Rig("")) {
      Process[] processes = {rig.coordinator, rig.solver(), rig.solver()};
      Path problem = rig.poisson("\"1 + x\"", 33, 33);
      for (int job = 1; job <= 1000; job++) {
        JobRecord record = rig.client.await(rig.queue(problem, Options.DEFAULT, equal(2)), _ -> {});
        rig.client.fetch(record).close();
        if (job % 200 == 0) {
          System.out.printf("after %d jobs, the coordinator and two solvers have", job);
          for (Process process : processes) {
            System.out.printf(
                " | %s, %s threads, %d files",
                status(process, "VmRSS"),
                status(process, "Threads"),
                MoreFiles.listFiles(Path.of("/proc/" + process.pid(), "fd")).size());
          }
          System.out.println();
        }
      }
    }
  }

  /** One of the figures that Linux keeps of a process. */
  private static String status(Process process, String key) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process.pid(), "status")).stream()
        .filter(line -> line.startsWith(key + ":"))
        .map(line -> line.substring(key.length() + 1).strip())
        .findAny()
        .orElseThrow();
  }

  static void recovery() throws IOException {
    try (var rig = new Rig("");
        var link = new NarrowLink(Token.read(rig.token(Role.SOLVER)).address(), 1e9)) {
      rig.solver("--coordinator", link.address());
      Process[] victims = {rig.solver(), rig.solver()};
      long id = rig.queue(rig.poisson("1", 512, 512), sweeps(Integer.MAX_VALUE), equal(3));
      Rig.until(() -> rig.client.watch(id, 0).getRound() > 100);
      link.cut(Duration.ofSeconds(3));
      System.out.printf(
          "a link down for 3 s: %d recoveries%n",
          rig.client.watch(id, 3000).getRecord().getRecoveries());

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
