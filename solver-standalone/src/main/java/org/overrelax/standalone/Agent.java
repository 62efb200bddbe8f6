package org.overrelax.standalone;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.exchange.Link;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.Hello;
import org.overrelax.proto.v1.Orders;
import org.overrelax.proto.v1.Standing;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.proto.v1.Work;

/**
 * Speaks for a crew to the coordinator: joins, follows its orders from job to job, and reconnects
 * whenever the stream breaks.
 */
public final class Agent implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger("overrelax");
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

  @GuardedBy("this")
  private final Standing.Builder standing = Standing.newBuilder();

  @GuardedBy("this")
  private Orders orders;

  /** The stream, once the coordinator has answered on it. */
  @GuardedBy("this")
  private @Nullable Outbox<FromSolver> line;

  /** The last attempt to be started, which may be over. */
  @GuardedBy("this")
  private @Nullable Shift shift;

  @GuardedBy("this")
  private boolean stopped;

  @GuardedBy("this")
  private @Nullable StatusRuntimeException refusal;

  @GuardedBy("this")
  private @Nullable RelayedExchange rehearsal;

  private int rehearsals;
  private volatile @Nullable RelayedExchange exchange;

  /** The agent closes the connection when it ends. */
  public Agent(Connection connection, Settings settings, Crew crew) {
    this.connection = connection;
    this.settings = settings;
    this.crew = crew;
    orders = Orders.newBuilder().setName(settings.name()).addAllGroups(settings.groups()).build();
  }

  /**
   * Works until dismissed or closed, calling the crew from this thread alone. Throws a gRPC status
   * if the coordinator refuses the solver.
   */
  public void run() {
    var uplink = new Uplink(connection, settings.heartbeat(), new Events());
    Thread.ofPlatform().name("uplink").daemon().start(uplink);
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
    synchronized (this) {
      if (refusal != null) {
        throw refusal;
      }
    }
  }

  /** Starting up may have spoilt the measures, so each lull repeats them until they settle. */
  private void work(Measures measures) throws InterruptedException {
    boolean settled = false;
    while (!isStopped()) {
      advertise(measures);
      Optional<Shift> next = nextShift();
      if (next.isPresent()) {
        next.get().run(crew);
      } else if (!settled) {
        Measures again = measure(Duration.ZERO).orElse(measures);
        settled = !again.improvesOn(measures);
        measures = measures.best(again);
      }
    }
  }

  /** Hands back any planes at a checkpoint, after which {@link #run} returns. */
  public void leave() {
    synchronized (this) {
      standing.setLeaving(true);
      if (line == null) {
        stop();
      }
    }
    sendStanding();
  }

  /** Leaves at once, as a kill would. */
  @Override
  public void close() {
    stop();
    connection.close();
  }

  private synchronized void stop() {
    stopped = true;
    if (shift != null) {
      shift.abandon(crew);
    }
    abandonRehearsal();
    notifyAll();
  }

  @GuardedBy("this")
  private void abandonRehearsal() {
    if (rehearsal != null) {
      rehearsal.abandon();
    }
  }

  private synchronized boolean isStopped() {
    return stopped;
  }

  /** Empty if the solver was stopped first. */
  private Optional<Measures> measure(Duration warmUp) throws InterruptedException {
    while (true) {
      try (var rounds = new RelayedExchange(Rehearsal.assignment(++rehearsals))) {
        synchronized (this) {
          while (line == null && !stopped) {
            wait();
          }
          if (line == null || stopped) {
            return Optional.empty();
          }
          exchange = rounds;
          rehearsal = rounds;
          rounds.connect(line);
        }
        if (warmUp.isPositive()) {
          var _ = Rehearsal.measure(rounds, warmUp.dividedBy(5));
          crew.warmUp(warmUp.dividedBy(10).multipliedBy(7));
        }
        Link link = crew.link(rounds, settings.warmUp().dividedBy(10));
        return Optional.of(new Measures(crew.speed(), link));
      } catch (CancellationException e) {
        LOG.fine("the stream broke while its speed was measured");
      }
    }
  }

  private void advertise(Measures measures) {
    File folder = settings.offer().map(offer -> offer.folder().toFile()).orElse(new File("."));
    Capacity.Builder capacity =
        Wire.encode(crew.resources())
            .setDisk(folder.getUsableSpace())
            .setSpeed(measures.speed())
            .setLink(Wire.encode(measures.link()));
    synchronized (this) {
      standing.setCapacity(capacity);
    }
    sendStanding();
  }

  /** Empty after a while with no new attempt, so that the resources are measured afresh. */
  private synchronized Optional<Shift> nextShift() throws InterruptedException {
    long deadline = System.nanoTime() + RESOURCES_AGE.toNanos();
    while (!stopped && (!orders.hasAssignment() || isOnShift(orders.getAssignment()))) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        return Optional.empty();
      }
      wait(1 + left / 1_000_000);
    }
    if (stopped) {
      return Optional.empty();
    }
    shift = new Shift(orders.getAssignment(), connection, session, settings.offer(), this::report);
    exchange = shift.exchange;
    if (line != null) {
      shift.exchange.connect(line);
    }
    return Optional.of(shift);
  }

  @GuardedBy("this")
  private boolean isOnShift(Assignment assignment) {
    return shift != null && shift.isOf(assignment);
  }

  private void report(Work work) {
    synchronized (this) {
      standing.setWork(work);
    }
    sendStanding();
  }

  private synchronized void sendStanding() {
    if (line != null) {
      line.send(FromSolver.newBuilder().setStanding(standing).build());
    }
  }

  private synchronized void follow(Outbox<FromSolver> stream, Orders next) {
    if (line == null) {
      LOG.info("solver " + next.getName() + " is connected");
    }
    boolean isNew = !stream.equals(line);
    line = stream;
    orders = next;
    if (next.getDismissed()) {
      stop();
    } else if (shift != null && shift.isOf(next.getAssignment())) {
      shift.update(next.getAssignment());
      shift.exchange.connect(stream);
    } else if (shift != null) {
      shift.abandon(crew);
    }
    if (isNew) {
      sendStanding();
    }
    notifyAll();
  }

  private final class Events implements Uplink.Listener {
    private boolean complained;

    @Override
    public void opened(Outbox<FromSolver> stream) {
      var hello = Hello.newBuilder().setProtocol(Protocol.VERSION).setSession(session);
      settings.offer().ifPresent(offer -> hello.setOffer(offer.terms()));
      synchronized (Agent.this) {
        hello
            .setName(settings.name())
            .setHost(settings.host())
            .addAllGroups(orders.getGroupsList());
      }
      stream.send(FromSolver.newBuilder().setHello(hello).build());
    }

    @Override
    public void received(Outbox<FromSolver> stream, ToSolver message) {
      RelayedExchange rounds = exchange;
      if (message.hasOrders()) {
        follow(stream, message.getOrders());
      } else if (rounds != null && message.hasPiece()) {
        OverlapPieces.verify(message.getPiece());
        rounds.receive(message.getPiece());
      } else if (rounds != null && message.hasTotal()) {
        rounds.receive(message.getTotal());
      }
    }

    @Override
    public void heartbeat() {
      sendStanding();
    }

    @Override
    public void broken(Status why) {
      synchronized (Agent.this) {
        if (!stopped && (line != null || !complained)) {
          LOG.info("no stream to the coordinator (" + Connection.reason(why) + "); trying again");
        }
        complained = true;
        line = null;
        if (standing.getLeaving()) {
          stop();
        } else {
          abandonRehearsal(); // A rehearsal belongs to one stream.
        }
      }
    }

    @Override
    public void refused(StatusRuntimeException why) {
      synchronized (Agent.this) {
        if (!stopped) {
          refusal = why;
        }
        stop();
      }
    }
  }
}
