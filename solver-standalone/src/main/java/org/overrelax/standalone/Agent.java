package org.overrelax.standalone;

import io.grpc.Context;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.logging.Logger;
import org.overrelax.core.exchange.Link;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.Capacity;

/**
 * Speaks for a crew to the coordinator: joins, follows its orders from job to job, and reconnects
 * whenever the stream breaks.
 */
public final class Agent implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger("overrelax");

  /** How often an idle solver measures its resources afresh. */
  private static final Duration RESOURCES_AGE = Duration.ofSeconds(5);

  /**
   * How a solver presents itself.
   *
   * @param warmUp the longest that it gets its code compiled before it takes work
   */
  public record Settings(
      String name,
      String host,
      List<String> groups,
      Optional<OfferedFolder> offer,
      Duration heartbeat,
      Duration warmUp) {
    public static final Duration HEARTBEAT = Duration.ofSeconds(1);
  }

  private final Connection connection;
  private final Settings settings;
  private final Crew crew;
  private final String session = Token.newSecret();

  private final Liaison liaison;

  /** Closing a channel can miss a stream that is just starting, but cancelling this cannot. */
  private final Context.CancellableContext streams = Context.ROOT.withCancellation();

  private int rehearsals;

  /** The agent closes the connection when it ends. */
  public Agent(Connection connection, Settings settings, Crew crew) {
    this.connection = connection;
    this.settings = settings;
    this.crew = crew;
    liaison = new Liaison(settings, session);
  }

  /**
   * Works until dismissed or closed, calling the crew from this thread alone. Throws a gRPC status
   * if the coordinator refuses the solver.
   */
  public void run() {
    var uplink = new Uplink(connection, settings.heartbeat(), liaison);
    Thread.ofPlatform().name("uplink").daemon().start(streams.wrap(uplink));
    try {
      Optional<Measures> first = measure(settings.warmUp());
      if (first.isPresent()) {
        work(first.get());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      close();
    }
    liaison.throwAnyFault();
  }

  /** Starting up may have spoilt the measures, so each lull repeats them until they settle. */
  private void work(Measures measures) throws InterruptedException {
    boolean settled = false;
    while (!liaison.isStopped()) {
      liaison.advertise(capacity(measures));
      Optional<Shift> next = liaison.nextShift(RESOURCES_AGE, this::shift);
      if (next.isPresent()) {
        next.get().run();
      } else if (!settled) {
        Measures again = measure(Duration.ZERO).orElse(measures);
        settled = !again.improvesOn(measures);
        measures = measures.best(again);
      }
    }
  }

  /** Hands back any planes at a checkpoint, after which {@link #run} returns. */
  public void leave() {
    liaison.leave();
  }

  /** Leaves at once, as a kill would. */
  @Override
  public void close() {
    liaison.stop();
    streams.close();
    connection.close();
  }

  private Shift shift(Assignment assignment) {
    return new Shift(assignment, crew, connection, session, settings.offer(), liaison::report);
  }

  /** Empty if the solver was stopped first. */
  private Optional<Measures> measure(Duration warmUp) throws InterruptedException {
    while (true) {
      try (var rounds = new RelayedExchange(LinkRehearsal.assignment(++rehearsals))) {
        if (!liaison.rehearse(rounds)) {
          return Optional.empty();
        }
        if (warmUp.isPositive()) {
          var _ = LinkRehearsal.measure(rounds, warmUp.dividedBy(5));
          crew.warmUp(warmUp.dividedBy(10).multipliedBy(7));
        }
        Link link = crew.link(rounds, settings.warmUp().dividedBy(10));
        return Optional.of(new Measures(crew.speed(), link));
      } catch (CancellationException e) {
        LOG.fine("the stream broke while its speed was measured");
      }
    }
  }

  private Capacity capacity(Measures measures) {
    File folder = settings.offer().map(offer -> offer.folder().toFile()).orElse(new File("."));
    return Messages.encode(crew.resources())
        .setDisk(folder.getUsableSpace())
        .setSpeed(measures.speed())
        .setLink(Messages.encode(measures.link()))
        .build();
  }
}
