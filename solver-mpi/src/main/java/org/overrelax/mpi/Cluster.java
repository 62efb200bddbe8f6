package org.overrelax.mpi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.overrelax.core.balance.Worker;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.local.Memory;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Post;
import org.overrelax.mpi.post.Topic;
import org.overrelax.standalone.Crew;

/** All the ranks of an MPI job, as one crew in the hands of rank 0. */
public final class Cluster implements Crew {
  /** Threads that measure this close to the fastest are alike: the difference is noise. */
  private static final double ALIKE = 0.8;

  private final Post post;
  private final Roster roster;
  private final List<Integer> slabOrder;
  private final List<Integer> threads;
  private List<Double> speeds;
  private long attempt;

  Cluster(Post post, Roster roster, OptionalInt threadsPerRank) {
    this.post = post;
    this.roster = roster;
    slabOrder = roster.slabOrder();
    threads = ranks().mapToObj(r -> threadsPerRank.orElseGet(() -> roster.threads(r))).toList();
    // Until they are measured, all threads count alike.
    speeds = threads.stream().map(Integer::doubleValue).toList();
  }

  @Override
  public Resources resources() {
    return new Resources(
        threads.stream().mapToInt(count -> count).sum(),
        memory().stream().mapToLong(bytes -> bytes).sum(),
        ranks().mapToObj(roster::describe).toList());
  }

  /** Measures every rank at once, as they will run. Later slabs follow these speeds. */
  @Override
  public double speed() {
    List<Double> measured =
        ask(
            ranks().mapToObj(rank -> new Order.MeasureSpeed(threads.get(rank))).toList(),
            () -> Follower.ownCrew(threads.getFirst()).speed());
    double fastest = ranks().mapToDouble(r -> measured.get(r) / threads.get(r)).max().orElseThrow();
    speeds =
        ranks()
            .mapToObj(
                rank -> {
                  double atFastest = fastest * threads.get(rank);
                  return measured.get(rank) >= ALIKE * atFastest ? atFastest : measured.get(rank);
                })
            .toList();
    return measured.stream().mapToDouble(speed -> speed).sum();
  }

  @Override
  public Solved solve(Attempt attempt) {
    return lead(attempt).slab();
  }

  Lead.Done lead(Attempt attempt) {
    Exchange solvers = attempt.exchange();
    List<Long> memory = memory();
    // The ranks were asked for together, so no link counts against any of them.
    List<Worker> workers =
        slabOrder.stream().map(r -> new Worker(speeds.get(r), memory.get(r), Link.FREE)).toList();
    Seating seating =
        Seating.deal(attempt.job(), solvers.slabs(), solvers.self(), slabOrder, workers);
    Link inside = roster.roundCost(slabOrder);
    var link =
        new Link(
            inside.latency() + solvers.link().latency(),
            Math.min(inside.bandwidth(), solvers.link().bandwidth()));
    return new Lead(nextAttempt(), seating, link, threads, attempt).solve();
  }

  String name(int rank) {
    return "rank " + rank + " on " + roster.members().get(rank).host();
  }

  void dismiss() {
    nextAttempt().announce(Topic.ORDER, new Order.Dismiss().toBytes());
  }

  /** Each rank's share of the bytes free on its host. */
  private List<Long> memory() {
    List<Double> free =
        ask(
            Collections.nCopies(post.size(), new Order.WeighMemory()),
            () -> (double) Memory.available());
    return ranks().mapToObj(r -> free.get(r).longValue() / roster.hostmates(r).size()).toList();
  }

  /** Gives each rank its order, and returns their figures; rank 0 works out its own meanwhile. */
  private List<Double> ask(List<? extends Order> orders, DoubleSupplier own) {
    Mailbox mail = nextAttempt();
    ranks().skip(1).forEach(rank -> mail.send(rank, Topic.ORDER, orders.get(rank).toBytes()));
    var figures = new ArrayList<>(List.of(own.getAsDouble()));
    while (figures.size() < post.size()) {
      figures.add(Figures.number(mail.receive(figures.size(), Topic.REPORT).open()));
    }
    return figures;
  }

  private Mailbox nextAttempt() {
    Mailbox mail = post.open(++attempt);
    mail.interruptOn(
        Topic.FAILURE,
        letter -> {
          throw Failure.from(letter);
        });
    return mail;
  }

  private IntStream ranks() {
    return IntStream.range(0, post.size());
  }
}
