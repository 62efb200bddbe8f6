package org.overrelax.standalone;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.grpc.Status;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.OverlapPieces;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.Hello;
import org.overrelax.proto.v1.Orders;
import org.overrelax.proto.v1.Standing;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.proto.v1.Work;

/**
 * What a solver and its coordinator last told each other. The agent's thread takes its work from
 * here, while the stream's threads bring orders and pass each round's messages to its exchange.
 */
final class Liaison implements Uplink.Listener {
  private static final Logger LOG = Logger.getLogger("overrelax");

  private final Agent.Settings settings;
  private final String session;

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
  private @Nullable RelayedExchange rehearsal;

  @GuardedBy("this")
  private boolean complained;

  @GuardedBy("this")
  private boolean stopped;

  @GuardedBy("this")
  private @Nullable RuntimeException fault;

  /** That of the shift or the rehearsal, whichever began last. */
  private volatile @Nullable RelayedExchange exchange;

  Liaison(Agent.Settings settings, String session) {
    this.settings = settings;
    this.session = session;
    orders = Orders.newBuilder().setName(settings.name()).addAllGroups(settings.groups()).build();
  }

  /** Waits for a stream, and puts a rehearsal on it. False if the solver was stopped first. */
  synchronized boolean rehearse(RelayedExchange rounds) throws InterruptedException {
    while (line == null && !stopped) {
      wait();
    }
    if (line == null || stopped) {
      return false;
    }
    exchange = rounds;
    rehearsal = rounds;
    rounds.connect(line);
    return true;
  }

  /** Empty if no new attempt is assigned in that time, or the solver is stopped. */
  synchronized Optional<Shift> nextShift(Duration patience, Function<Assignment, Shift> start)
      throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!stopped && !hasNewAssignment()) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        return Optional.empty();
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    if (stopped) {
      return Optional.empty();
    }
    shift = start.apply(orders.getAssignment());
    exchange = shift.exchange;
    if (line != null) {
      shift.exchange.connect(line);
    }
    return Optional.of(shift);
  }

  @GuardedBy("this")
  private boolean hasNewAssignment() {
    return orders.hasAssignment() && (shift == null || !shift.isOf(orders.getAssignment()));
  }

  synchronized void advertise(Capacity capacity) {
    standing.setCapacity(capacity);
    sendStanding();
  }

  synchronized void report(Work work) {
    standing.setWork(work);
    sendStanding();
  }

  synchronized void leave() {
    standing.setLeaving(true);
    if (line == null) {
      stop();
    }
    sendStanding();
  }

  @GuardedBy("this")
  private void sendStanding() {
    if (line != null) {
      line.send(FromSolver.newBuilder().setStanding(standing).build());
    }
  }

  synchronized void stop() {
    stopped = true;
    if (shift != null) {
      shift.abandon();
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

  synchronized boolean isStopped() {
    return stopped;
  }

  /** Throws whatever ended the uplink before the solver was stopped. */
  synchronized void throwAnyFault() {
    if (fault != null) {
      throw fault;
    }
  }

  @Override
  public void opened(Outbox<FromSolver> stream) {
    var hello =
        Hello.newBuilder()
            .setProtocol(Protocol.VERSION)
            .setSession(session)
            .setName(settings.name())
            .setHost(settings.host());
    settings.offer().ifPresent(offer -> hello.setOffer(offer.terms()));
    synchronized (this) {
      hello.addAllGroups(orders.getGroupsList());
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

  private synchronized void follow(Outbox<FromSolver> stream, Orders next) {
    if (line == null) {
      LOG.info("solver " + next.getName() + " is connected");
    }
    boolean isNew = !stream.equals(line);
    line = stream;
    orders = next;
    if (shift != null) {
      shift.follow(next, stream);
    }
    if (next.getDismissed()) {
      stop();
    }
    if (isNew) {
      sendStanding();
    }
    notifyAll();
  }

  @Override
  public synchronized void heartbeat() {
    sendStanding();
  }

  @Override
  public synchronized void broken(Status why) {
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

  @Override
  public synchronized void ended(RuntimeException why) {
    if (!stopped) {
      fault = why;
    }
    stop();
  }
}
