package org.overrelax.cli;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import org.jspecify.annotations.Nullable;
import org.overrelax.cli.spawn.Shell;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.FileFault;
import org.overrelax.proto.Role;
import org.overrelax.server.Coordinator;
import org.overrelax.server.TlsEndpoint;
import org.overrelax.server.WebServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sor coordinator}. */
@Command(name = "coordinator", description = "Run the coordinator of a fleet.")
final class CoordinatorCommand implements Callable<Integer> {
  @Option(
      names = "--state",
      required = true,
      paramLabel = "DIR",
      description = "The folder for tokens, jobs, checkpoints and results.")
  private Path state = Path.of("");

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Default: ${DEFAULT-VALUE}. Use 0.0.0.0:7878 to admit other machines.")
  private HostAndPort listen = HostAndPort.fromParts("127.0.0.1", 7878);

  @Option(
      names = "--advertise",
      paramLabel = "HOST:PORT",
      description = "The address that tokens hold. Default: where it listens.")
  private @Nullable HostAndPort advertise;

  @Option(
      names = "--http",
      paramLabel = "HOST:PORT",
      description = "Serve /metrics and the status page here.")
  private @Nullable HostAndPort http;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Logs.start(Level.INFO);
    var endpoint = new TlsEndpoint(listen, Optional.ofNullable(advertise));
    try (var coordinator = Coordinator.start(state, endpoint);
        var _ = http == null ? null : new WebServer(coordinator, http)) {
      Logs.LOG.info(
          "the coordinator is at %s; add solvers with: sor solver --join %s"
              .formatted(
                  coordinator.address(),
                  Shell.quote(List.of(coordinator.keys().file(Role.SOLVER).toString()))));
      coordinator.awaitHalt();
      Logs.LOG.info("halted");
    } catch (FileSystemException e) {
      throw new BadInputException(
          "cannot keep state in " + e.getFile() + ": " + FileFault.reason(e), e);
    }
    return Exit.OK;
  }
}
