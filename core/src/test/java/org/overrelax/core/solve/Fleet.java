package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.Throwables;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Problem;

/**
 * Solves a job with a thread for each part, and checks that the parts keep the exchange's rules.
 */
final class Fleet {
  private final Slabs slabs;
  private final Link link;
  private final Phaser barrier;
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private final Map<Integer, Map<Integer, MemorySegment>> sent = new ConcurrentHashMap<>();
  private final Map<Integer, Tally> tallies = new ConcurrentHashMap<>();

  /** The solution in array order. */
  @SuppressWarnings("ArrayRecordComponent")
  record Answer(Outcome outcome, double[] u) {
    /** Checks that the job converged to within 1e-6 of the range, and returns its iterations. */
    int assertRight(double[] expected) {
      assertEquals(Status.CONVERGED, outcome.status());
      assertEquals(0, Reference.error(expected, u), 1e-6);
      return outcome.iterations();
    }
  }

  Fleet(Slabs slabs, Link link) {
    this.slabs = slabs;
    this.link = link;
    barrier = new Phaser(slabs.parts());
  }

  static Answer alone(Problem problem, Options options) {
    return among(1, problem, options);
  }

  static Answer among(int parts, Problem problem, Options options) {
    return of(parts, problem, options).solve(problem, options, 1, Optional.empty(), Monitor.NONE);
  }

  /** Equal slabs on a free link. */
  static Fleet of(int parts, Problem problem, Options options) {
    return new Fleet(Slabs.equal(Job.of(problem, options).planes(), parts), Link.FREE);
  }

  Answer solve(
      Problem problem, Options options, int threads, Optional<Checkpoint> start, Monitor monitor) {
    Job job = Job.fromBytes(Job.of(problem, options).toBytes());
    var planes = MemorySegment.ofArray(new double[(int) job.grid().cellCount()]);
    try (var pool = Executors.newFixedThreadPool(slabs.parts())) {
      List<Future<Outcome>> outcomes =
          IntStream.range(0, slabs.parts())
              .mapToObj(self ->
                  pool.submit(() -> {
                    try (Part part =
                        Solver.solve(
                            job, new Member(self), threads, job.inputs(problem), start, monitor)) {
                      planes
                          .asSlice(slabs.from(self) * job.solutionBytesPerPlane())
                          .copyFrom(part.solution());
                      return part.outcome();
                    } catch (RuntimeException | Error e) {
                      failure.compareAndSet(null, e);
                      barrier.forceTermination();
                      throw e;
                    }
                  }))
              .toList();
      for (Future<Outcome> outcome : outcomes) {
        assertEquals(outcomes.getFirst().get(), outcome.get());
      }
      double[] u = new double[(int) job.grid().cellCount()];
      job.solution(planes).read(job.grid().box(), u);
      return new Answer(outcomes.getFirst().get(), u);
    } catch (InterruptedException | ExecutionException e) {
      Throwables.throwIfUnchecked(failure.get());
      throw new AssertionError(e);
    }
  }

  private final class Member implements Exchange {
    private final int self;

    Member(int self) {
      this.self = self;
    }

    @Override
    public Slabs slabs() {
      return slabs;
    }

    @Override
    public int self() {
      return self;
    }

    @Override
    public Link link() {
      return link;
    }

    @Override
    public Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally) {
      sent.put(self, outgoing);
      tallies.put(self, Tally.fromBytes(tally.toBytes()));
      return () -> {
        if (barrier.arriveAndAwaitAdvance() < 0) {
          throw new IllegalStateException("another part has failed");
        }
        var payloads = new HashMap<Integer, MemorySegment>();
        sent.forEach((sender, parcels) -> {
          if (parcels.containsKey(self)) {
            byte[] copy = parcels.get(self).toArray(ValueLayout.JAVA_BYTE);
            payloads.put(sender, MemorySegment.ofArray(copy));
          }
        });
        Tally total = tallies.values().stream().reduce(Tally::combine).orElseThrow();
        barrier.arriveAndAwaitAdvance();
        assertEquals(senders, payloads.keySet());
        return new Arrivals(payloads, total);
      };
    }
  }
}
