package org.overrelax.bench.fleet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.overrelax.proto.v1.Request;

/** How long a job waits for a new attempt when one rank of a cluster dies or freezes. */
final class RankLoss {
  private static final List<List<String>> LAUNCHERS =
      List.of(List.of("mpirun.openmpi", "--allow-run-as-root"), List.of("mpirun.mpich"));

  private RankLoss() {}

  static void run(List<String> signals) throws IOException {
    for (List<String> mpirun : LAUNCHERS) {
      for (String signal : signals) {
        for (int rank = 0; rank < 2; rank++) {
          System.out.printf(
              "%s, kill -%s of rank %d: a new attempt after %s%n",
              mpirun.getFirst(), signal, rank, strike(mpirun, signal, rank));
        }
      }
    }
  }

  private static Stopwatch strike(List<String> mpirun, String signal, int rank) throws IOException {
    try (var rig = new Rig("")) {
      rig.solver("--warm-up=0");
      Process cluster = rig.cluster(mpirun, "--warm-up=0");
      var request = Request.newBuilder().setSolvers(2).setBalance(Request.Balance.BALANCE_EQUAL);
      long id = rig.queue(rig.poisson("1", 512, 512), Overheads.sweeps(Integer.MAX_VALUE), request);
      Rig.until(() -> rig.client.watch(id, 0).getRound() > 100);
      var kill = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pidOf(rank, cluster));
      var clock = Stopwatch.createStarted();
      kill.start();
      Rig.until(() -> rig.client.watch(id, 0).getRecord().getAttempt() > 1);
      return clock.stop();
    }
  }

  private static long pidOf(int rank, Process launcher) throws IOException {
    for (ProcessHandle process : launcher.descendants().toList()) {
      String environment =
          Files.readString(Path.of("/proc/" + process.pid(), "environ"), ISO_8859_1);
      if (environment.matches("(?s).*(PMI|OMPI_COMM_WORLD)_RANK=" + rank + "\0.*")) {
        return process.pid();
      }
    }
    throw new IllegalStateException("the launcher has no rank " + rank);
  }
}
