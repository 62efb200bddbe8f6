package org.overrelax.mpi;

import static java.util.Comparator.comparingInt;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.local.Machine;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Post;
import org.overrelax.mpi.post.Topic;
import org.overrelax.standalone.Crew;

/** All the ranks of an MPI job, as one crew in the hands of rank 0. */
public final class Cluster implements Crew {
  private static final Logger LOG = Logger.getLogger(Cluster.class.getName());

  private final Post post;
  private final RankMap rankMap;
  private final List<Integer> slabOrder;
  private final List<Integer> threads;
  private final Balancer balancer;
  private long attempt;

  Cluster(Post post, RankMap rankMap, OptionalInt threadsPerRank) {
    this.post = post;
    this.rankMap = rankMap;
    slabOrder = rankMap.slabOrder();
    threads = ranks().mapToObj(r -> threadsPerRank.orElseGet(() -> rankMap.threads(r))).toList();
    balancer = new Balancer(slabOrder, threads);
  }

  @Override
  public Resources resources() {
    return new Resources(
        threads(),
        memory().stream().mapToLong(bytes -> bytes).sum(),
        ranks().mapToObj(rankMap::describe).toList());
  }

  /** Measures every rank at once, as they will run. Later slabs follow these speeds. */
  @Override
  public double speed() {
    List<Double> measured =
        ask(
            ranks().mapToObj(rank -> new Order.MeasureSpeed(threads.get(rank))).toList(),
            () -> Follower.ownCrew(threads.getFirst()).speed());
    balancer.note(Maps.toMap(ranks().iterator(), measured::get));
    return measured.stream().mapToDouble(speed -> speed).sum();
  }

  @Override
  public Solved solve(Attempt attempt) {
    return lead(attempt).slab();
  }

  @Override
  public double unevenness() {
    return balancer.unevenness();
  }

  Lead.Done lead(Attempt attempt) {
    Exchange solvers = attempt.exchange();
    Balancer.Deal deal = balancer.deal(attempt.job(), solvers.slabs(), solvers.self(), memory());
    if (!(solvers instanceof Alone)) {
      logSpread(deal.seating);
    }
    Link inside = rankMap.roundCost(slabOrder);
    var link =
        new Link(
            inside.latency() + solvers.link().latency(),
            Math.min(inside.bandwidth(), solvers.link().bandwidth()));
    return new Lead(nextAttempt(), deal, link, threads, attempt).solve();
  }

  private void logSpread(Seating seating) {
    List<Integer> bySize = ranks().boxed().sorted(comparingInt(seating::planesOf)).toList();
    int fewest = seating.planesOf(bySize.getFirst());
    int most = seating.planesOf(bySize.getLast());
    if (most > fewest + 1) {
      LOG.info(
          "%s takes %d planes, and %s only %d"
              .formatted(name(bySize.getLast()), most, name(bySize.getFirst()), fewest));
    }
  }

  int threads() {
    return threads.stream().mapToInt(count -> count).sum();
  }

  String name(int rank) {
    return "rank " + rank + " on " + rankMap.profiles().get(rank).host();
  }

  void dismiss() {
    nextAttempt().announce(Topic.ORDER, new Order.Dismiss().toBytes());
  }

  /** Each rank's share of the bytes free on its host. */
  private List<Long> memory() {
    List<Double> free =
        ask(
            Collections.nCopies(post.size(), new Order.WeighMemory()),
            () -> (double) Machine.availableMemory());
    return ranks().mapToObj(r -> free.get(r).longValue() / rankMap.hostmates(r).size()).toList();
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
