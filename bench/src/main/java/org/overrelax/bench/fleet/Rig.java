package org.overrelax.bench.fleet;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Options;
import org.overrelax.core.toml.ProblemFile;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Role;
import org.overrelax.proto.Tls;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.Request;
import org.overrelax.standalone.Agent;
import org.overrelax.standalone.Crew;

/** A coordinator's process in a temporary folder, and whatever joins it. */
final class Rig implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger("overrelax");

  final Process coordinator;
  final FleetClient client;
  private final Path folder = Files.createTempDirectory("overrelax-bench-");
  private final List<Process> processes = new ArrayList<>();
  private final List<Agent> agents = new ArrayList<>();

  Rig(String coordinatorJavaOptions) throws IOException {
    LOG.setLevel(Level.WARNING);
    var builder = sor("coordinator", "--state", folder, "--listen", "127.0.0.1:0");
    builder.environment().put("SOR_JAVA_OPTIONS", coordinatorJavaOptions);
    coordinator = start(builder);
    client = new FleetClient(connect(Role.OPERATOR), Duration.ofMinutes(2));
    until(() -> Files.exists(token(Role.OPERATOR)));
  }

  static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
    }
  }

  Path token(Role role) {
    return folder.resolve(role.fileName());
  }

  /** Starts a one-thread solver. */
  @CanIgnoreReturnValue
  Process solver(Object... options) throws IOException {
    var builder = sor("solver", "--join", token(Role.SOLVER), "--threads", 1);
    Arrays.stream(options).map(String::valueOf).forEach(builder.command()::add);
    return start(builder);
  }

  /** Starts a solver of two one-thread ranks, and returns its launcher. */
  Process cluster(List<String> mpirun, String... options) throws IOException {
    var builder = sor("solver-mpi", "--join", token(Role.SOLVER), "--threads", 1);
    builder.command().addAll(List.of(options));
    builder.command().addAll(0, List.of("-n", "2"));
    builder.command().addAll(0, mpirun);
    return start(builder);
  }

  /** Starts a solver within this process. */
  void agent(String name, Crew crew, Duration warmUp) {
    var settings =
        new Agent.Settings(
            name, name, List.of(), Optional.empty(), Agent.Settings.HEARTBEAT, warmUp);
    var agent = new Agent(connect(Role.SOLVER), settings, crew);
    agents.add(agent);
    Thread.ofPlatform().daemon().start(agent::run);
  }

  void awaitSolvers(int count) {
    until(() ->
        client.survey().getSolversList().stream().filter(s -> s.getCapacity().hasLink()).count()
            >= count);
  }

  /** Writes a problem with a unit source and grounded sides. */
  Path poisson(String k, Integer... cells) throws IOException {
    return Files.writeString(
        Files.createTempFile(folder, "problem", ".toml"),
        "grid.cells = %s\nequation = { k = %s, f = 1 }\nboundary.default = { value = 0 }\n"
            .formatted(List.of(cells), k));
  }

  long queue(Path file, Options options, Request.Builder request) {
    var problem = ProblemFile.read(file).problem();
    Job job = Job.of(problem, options);
    return client.submit(job, job.inputs(problem), request.build());
  }

  JobRecord await(long id) {
    JobRecord job = client.await(id, _ -> {});
    if (!job.hasEnding()) {
      throw new IllegalStateException(job.getNote());
    }
    return client.remove(id);
  }

  /** A job's time from its first deal to its solution, which is not yet gathered. */
  static double seconds(JobRecord job) {
    return job.getSharesList().stream()
        .mapToDouble(share ->
            share.getSeconds().getRead()
                + share.getSeconds().getSetup()
                + share.getSeconds().getSolve())
        .max()
        .orElseThrow();
  }

  /** Runs a command that prints a report. */
  JsonObject report(Object... words) throws IOException {
    Process process = start(sor(words));
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return JsonParser.parseString(out).getAsJsonObject();
  }

  private Connection connect(Role role) {
    return new Connection(() -> Token.read(token(role)), Tls::dial);
  }

  private ProcessBuilder sor(Object... words) {
    var command = new ArrayList<>(List.of("./sor"));
    Arrays.stream(words).map(String::valueOf).forEach(command::add);
    return new ProcessBuilder(command)
        .redirectError(Redirect.appendTo(folder.resolve("log").toFile()));
  }

  private Process start(ProcessBuilder builder) throws IOException {
    processes.add(builder.start());
    return processes.getLast();
  }

  @Override
  public void close() throws IOException {
    agents.forEach(Agent::close);
    client.close();
    processes.stream()
        .flatMap(Process::descendants)
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
    processes.forEach(process -> process.destroyForcibly().onExit().join());
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
