package org.overrelax.cli;

import java.util.logging.Level;
import java.util.logging.Logger;

/** The services' log: one line an event, on standard error. */
final class Logs {
  /** Held, because a logger that nobody holds forgets its level. */
  static final Logger LOG = Logger.getLogger("overrelax");

  private static final Logger GRPC = Logger.getLogger("io.grpc");

  private Logs() {}

  static void start(Level level) {
    System.setProperty(
        "java.util.logging.SimpleFormatter.format", "%1$tF %1$tT.%1$tL %4$s %5$s%6$s%n");
    LOG.setLevel(level);
    GRPC.setLevel(Level.SEVERE); // Below this it tells of every failed connection, with a trace.
  }
}
