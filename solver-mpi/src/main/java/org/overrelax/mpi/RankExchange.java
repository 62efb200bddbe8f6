package org.overrelax.mpi;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.mpi.Subtotal.Route;
import org.overrelax.mpi.post.Letter;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Topic;

/**
 * A rank's rounds. Payloads go straight to other ranks, and through rank 0 to other solvers.
 * Tallies climb a tree of the ranks to rank 0, and their total comes back down it.
 */
final class RankExchange implements Exchange, AutoCloseable {
  private static final int CHILDREN = 8;

  /** Takes the subtotal of a rank and all below it, and gives a way to wait for the total. */
  interface Parent extends Function<Subtotal, Supplier<Tally>> {}

  private final Mailbox mail;
  private final Seating seating;
  private final Link link;
  private final Parent parent;
  private final int self;
  private final List<Integer> children = new ArrayList<>();
  private final List<Letter> arrived = new ArrayList<>();
  private long waitedNanos;

  RankExchange(Mailbox mail, Seating seating, Link link, Parent parent) {
    this.mail = mail;
    this.seating = seating;
    this.link = link;
    this.parent = parent;
    self = seating.partOf(mail.rank());
    for (int i = 1; i <= CHILDREN && mail.rank() * CHILDREN + i < mail.size(); i++) {
      children.add(mail.rank() * CHILDREN + i);
    }
  }

  /** For every rank but 0, the one above it in the tree. */
  static Parent toParent(Mailbox mail) {
    int parent = (mail.rank() - 1) / CHILDREN;
    return subtotal -> {
      mail.send(parent, Topic.SUBTOTAL, subtotal.toBytes());
      return () -> Tally.fromBytes(mail.receive(parent, Topic.TOTAL).open());
    };
  }

  /** The steps from the deepest rank up to rank 0. */
  static int treeHeight(int ranks) {
    return ranks == 1 ? 0 : 1 + treeHeight((ranks - 2) / CHILDREN + 1);
  }

  @Override
  public Slabs slabs() {
    return seating.slabs();
  }

  @Override
  public int self() {
    return self;
  }

  @Override
  public Link link() {
    return link;
  }

  /** The time spent waiting for other parts. */
  long waitedNanos() {
    return waitedNanos;
  }

  @Override
  public Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally) {
    freeArrivals();
    var exports = new ArrayList<Route>();
    for (var payload : outgoing.entrySet()) {
      int part = payload.getKey();
      if (seating.isRank(part)) {
        mail.lend(seating.rankOf(part), Topic.PAYLOAD, payload.getValue());
      } else {
        mail.lend(0, Topic.EXPORT, payload.getValue());
        exports.add(new Route(mail.rank(), seating.solverOf(part)));
      }
    }
    var expected = List.copyOf(senders);
    var imports = new ArrayList<Route>();
    for (int part : expected) {
      if (!seating.isRank(part)) {
        imports.add(new Route(mail.rank(), seating.solverOf(part)));
      }
    }
    var own = new Subtotal(tally, exports, imports);
    // Waiting for the ranks below pays only if it gets the files onto a slow link sooner.
    if (children.isEmpty() || seating.hasOtherSolvers()) {
      Supplier<Tally> total = climb(own);
      return () -> finish(total, expected);
    }
    return () -> finish(climb(own), expected);
  }

  private Supplier<Tally> climb(Subtotal own) {
    return await(() -> {
      Subtotal subtotal = own;
      for (int child : children) {
        subtotal = subtotal.plus(Subtotal.fromBytes(mail.receive(child, Topic.SUBTOTAL).open()));
      }
      return parent.apply(subtotal);
    });
  }

  private Arrivals finish(Supplier<Tally> combined, List<Integer> senders) {
    return await(() -> {
      Arrivals arrivals = receive(combined.get(), senders);
      mail.flush();
      return arrivals;
    });
  }

  private Arrivals receive(Tally total, List<Integer> senders) {
    for (int child : children) {
      mail.send(child, Topic.TOTAL, total.toBytes());
    }
    var payloads = new HashMap<Integer, MemorySegment>();
    for (int part : senders) {
      Letter letter =
          seating.isRank(part)
              ? mail.receive(seating.rankOf(part), Topic.PAYLOAD)
              : mail.receive(0, Topic.IMPORT);
      arrived.add(letter);
      payloads.put(part, letter.body());
    }
    return new Arrivals(payloads, total);
  }

  /** An exception frees the solver's payloads as it passes, so MPI must have done with them. */
  private <T> T await(Supplier<T> step) {
    long start = System.nanoTime();
    try {
      return step.get();
    } catch (RuntimeException | Error e) {
      mail.flush();
      throw e;
    } finally {
      waitedNanos += System.nanoTime() - start;
    }
  }

  private void freeArrivals() {
    arrived.forEach(Letter::close);
    arrived.clear();
  }

  @Override
  public void close() {
    freeArrivals();
  }
}
