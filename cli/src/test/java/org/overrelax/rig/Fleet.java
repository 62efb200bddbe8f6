package org.overrelax.rig;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.overrelax.rig.Processes.Running;

/**
 * A coordinator's process on loopback, and the commands that use it.
 *
 * @param http the address of its status page
 */
public record Fleet(
    Processes processes, List<?> sor, Path state, String http, Running coordinator) {
  private static final String COLD = "--warm-up=0";

  public static Fleet start(Processes processes, List<?> sor, Path folder) throws IOException {
    Path state = folder.resolve("state");
    String http = "127.0.0.1:" + Processes.freePort();
    String listen = "127.0.0.1:" + Processes.freePort();
    Running coordinator =
        processes.start(sor, "coordinator", "--state", state, "--listen", listen, "--http", http);
    var fleet = new Fleet(processes, sor, state, "http://" + http, coordinator);
    coordinator.awaitOutput("the coordinator is at");
    return fleet;
  }

  public Path solverToken() {
    return state.resolve("solver.token");
  }

  public Path operatorToken() {
    return state.resolve("operator.token");
  }

  public Running solver(Object... options) throws IOException {
    return processes.start(
        sor, "solver", "--join", solverToken(), "--threads=1", COLD, List.of(options));
  }

  public Running cluster(List<Object> mpirun, Object... options) throws IOException {
    return processes.start(
        mpirun, sor, "solver-mpi", "--join", solverToken(), COLD, List.of(options));
  }

  /** Deals equal slabs to so many solvers, once they have joined. */
  public Running submit(Path problem, int solvers, Object... options) throws IOException {
    return operate(
        "submit", problem, "--solvers", solvers, "--balance=equal", "--json", List.of(options));
  }

  /** Returns the metrics, once one of their lines matches. */
  public String awaitMetric(String pattern) {
    var line = Pattern.compile("^" + pattern, Pattern.MULTILINE);
    Processes.await(() -> line.matcher(metrics()).find(), processes::transcript);
    return metrics();
  }

  /** Waits until the coordinator has relayed so many more rounds. */
  public void awaitRounds(int more) {
    long wanted = rounds() + more;
    Processes.await(() -> rounds() >= wanted, processes::transcript);
  }

  private long rounds() {
    return Long.parseLong(metrics().replaceFirst("(?s).*_round_seconds_count (\\d+).*", "$1"));
  }

  private String metrics() {
    try {
      return Resources.toString(URI.create(http + "/metrics").toURL(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Running operate(String command, Object... words) throws IOException {
    return processes.start(sor, command, "--join", operatorToken(), List.of(words));
  }
}
