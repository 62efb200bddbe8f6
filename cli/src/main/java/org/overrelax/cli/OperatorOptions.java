package org.overrelax.cli;

import java.time.Duration;
import java.util.logging.Level;
import org.overrelax.cli.fleet.FleetClient;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How an operator's command reaches the coordinator, and how long it waits. A mixin. */
final class OperatorOptions {
  @Mixin final JoinOptions join = new JoinOptions();

  @Option(
      names = "--timeout",
      converter = Arguments.Seconds.class,
      paramLabel = "SECONDS",
      description =
          "The longest wait for a lost coordinator, or a job that is not running. Default: 600.")
  private int timeout = 600;

  FleetClient client() {

    Logs.start(Level.WARNING);
    return new FleetClient(join.connection(), Duration.ofSeconds(timeout));
  }
}
