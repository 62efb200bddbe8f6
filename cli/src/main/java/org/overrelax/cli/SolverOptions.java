package org.overrelax.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.overrelax.cli.fleet.OnSignal;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.standalone.Agent;
import org.overrelax.standalone.Crew;
import org.overrelax.standalone.OfferedFolder;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What makes a crew a solver in a fleet, be it a workstation or a cluster. A mixin. */
final class SolverOptions {
  private static final Pattern FIRST_PLANE = Pattern.compile("([xyz])=(\\d{1,9})");

  /** Just short of the 90 s after which systemd kills a service. */
  private static final Duration HAND_BACK = Duration.ofSeconds(80);

  @Mixin private final JoinOptions join = new JoinOptions();

  @Option(names = "--name", paramLabel = "NAME", description = "Default: the host and process id.")
  private @Nullable String name;

  @Option(names = "--group", paramLabel = "GROUP", description = "Join a group. Repeatable.")
  private List<String> groups = new ArrayList<>();

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "The most time for compiling and measuring before any job. Default: 6.")
  private double warmUp = 6;

  @Option(
      names = "--offer",
      paramLabel = "DIR",
      description = "Let jobs use k.npy, c.npy, f.npy, fixed.npy or guess.npy here, in place.")
  private @Nullable Path offer;

  @Option(
      names = "--offer-from",
      paramLabel = "AXIS=PLANE",
      description = "Where the offered planes start in the whole grid, such as z=40.")
  private String offerFrom = "";

  @Option(
      names = "--offer-consent",
      description = "Let deep overlaps and multigrid's coarse averages of the offer leave.")
  private boolean consent;

  /** Serves until dismissed. A signal hands back any planes first. */
  int serve(Crew crew) {
    Logs.start(Level.INFO);
    String host = host();
    String shown = Objects.requireNonNullElse(name, host + "-" + ProcessHandle.current().pid());
    if (!(warmUp >= 0 && warmUp <= 600)) {
      throw new BadInputException("--warm-up is " + warmUp + "; it must be from 0 to 600 seconds");
    }
    var settings =
        new Agent.Settings(
            shown,
            host,
            groups,
            offered(),
            Agent.Settings.HEARTBEAT,
            Duration.ofMillis((long) (1000 * warmUp)));
    var agent = new Agent(join.connection(), settings, crew);
    if (!Files.exists(join.tokenFile())) {
      Logs.LOG.info("waiting for the token " + join.tokenFile());
    }
    var ended = new CountDownLatch(1);
    try (var _ = new OnSignal(() -> leave(agent, ended))) {
      agent.run();
    } finally {
      ended.countDown();
    }
    return Exit.OK;
  }

  private static void leave(Agent agent, CountDownLatch ended) {
    agent.leave();
    if (Uninterruptibles.awaitUninterruptibly(ended, HAND_BACK)) {
      Runtime.getRuntime().halt(Exit.OK); // The JVM would report the signal as a failure.
    }
  }

  private Optional<OfferedFolder> offered() {
    if (offer == null && offerFrom.isEmpty() && !consent) {
      return Optional.empty();
    }
    var first = FIRST_PLANE.matcher(offerFrom);
    if (offer == null || !first.matches()) {
      throw new BadInputException("an offer needs --offer DIR and --offer-from, such as z=40");
    }
    return Optional.of(
        OfferedFolder.open(
            offer, "xyz".indexOf(first.group(1)), Integer.parseInt(first.group(2)), consent));
  }

  private static String host() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      // The name has no address, and the message starts with it.
      return String.valueOf(e.getMessage()).replaceFirst(":.*", "");
    }
  }
}
