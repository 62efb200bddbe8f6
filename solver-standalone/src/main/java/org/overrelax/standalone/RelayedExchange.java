package org.overrelax.standalone;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.Piece;
import org.overrelax.proto.v1.Total;

/**
 * Rounds through the coordinator. The tally follows the files, so a round's total proves that the
 * coordinator has them all; until then they are kept, and sent again on each new stream.
 */
final class RelayedExchange implements Exchange, AutoCloseable {
  private final Assignment assignment;
  private final Slabs slabs;
  private final Arena arena = Arena.ofShared();
  private long waitedNanos;

  @GuardedBy("this")
  private final Map<Integer, Inbox> inboxes = new HashMap<>();

  @GuardedBy("this")
  private long round;

  @GuardedBy("this")
  private List<FromSolver> unconfirmed = List.of();

  @GuardedBy("this")
  private Set<Integer> senders = Set.of();

  @GuardedBy("this")
  private @Nullable Total total;

  @GuardedBy("this")
  private @Nullable Outbox<FromSolver> outbox;

  private volatile boolean abandoned;

  RelayedExchange(Assignment assignment) {
    this.assignment = assignment;
    slabs = new Slabs(assignment.getCutsList());
  }

  @Override
  public Slabs slabs() {
    return slabs;
  }

  @Override
  public int self() {
    return assignment.getPart();
  }

  @Override
  public Link link() {
    return slabs.parts() == 1 ? Link.FREE : Messages.decode(assignment.getLink());
  }

  /** The time spent waiting for rounds to finish. Ask from the thread that takes them. */
  long waitedNanos() {
    return waitedNanos;
  }

  @Override
  public Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally) {
    checkWanted();
    if (slabs.parts() == 1 && outgoing.isEmpty()) {
      return () -> new Arrivals(Map.of(), tally);
    }
    long next;
    synchronized (this) {
      next = round + 1;
    }
    List<FromSolver> turns = Turns.of(assignment, next, outgoing, tally);
    Outbox<FromSolver> line;
    synchronized (this) {
      round = next;
      this.senders = Set.copyOf(senders);
      total = null;
      unconfirmed = turns;
      line = outbox;
    }
    if (line != null) {
      line.send(turns.iterator());
    }
    return this::finish;
  }

  private synchronized Arrivals finish() {
    long start = System.nanoTime();
    try {
      while (total == null || !hasFiles()) {
        checkWanted();
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    waitedNanos += System.nanoTime() - start;
    unconfirmed = List.of();
    var payloads = new HashMap<Integer, MemorySegment>();
    for (int sender : senders) {
      payloads.put(sender, inbox(sender).file());
    }
    return new Arrivals(payloads, Tally.fromBytes(total.getTally().toByteArray()));
  }

  @GuardedBy("this")
  private boolean hasFiles() {
    for (int sender : senders) {
      if (!inbox(sender).hasFileOf(round)) {
        return false;
      }
    }
    return true;
  }

  @GuardedBy("this")
  private Inbox inbox(int sender) {
    return inboxes.computeIfAbsent(sender, _ -> new Inbox(arena));
  }

  /** Takes a piece that has passed its checksum. Repeats and strays are ignored. */
  synchronized void receive(Piece piece) {
    if (!isNow(piece.getJob(), piece.getAttempt(), piece.getRound())
        || piece.getReceiver() != self()) {
      return;
    }
    inbox(piece.getSender()).add(piece);
    wakeIfDone();
  }

  synchronized void receive(Total combined) {
    if (isNow(combined.getJob(), combined.getAttempt(), combined.getRound())) {
      total = combined;
      wakeIfDone();
    }
  }

  @GuardedBy("this")
  private boolean isNow(long job, int attempt, long number) {
    return !abandoned
        && job == assignment.getJob()
        && attempt == assignment.getAttempt()
        && number == round;
  }

  @GuardedBy("this")
  private void wakeIfDone() {
    if (total != null && hasFiles()) {
      notifyAll();
    }
  }

  /** Goes on over this stream, if it is a new one. */
  void connect(Outbox<FromSolver> line) {
    List<FromSolver> again;
    synchronized (this) {
      again = line.equals(outbox) ? List.of() : unconfirmed;
      outbox = line;
    }
    line.send(again.iterator());
  }

  /** Throws if the attempt has been abandoned. */
  void checkWanted() {
    if (abandoned) {
      throw new CancellationException("the attempt was abandoned");
    }
  }

  synchronized void abandon() {
    abandoned = true;
    unconfirmed = List.of();
    notifyAll();
  }

  @Override
  public synchronized void close() {
    abandon();
    arena.close();
  }
}
