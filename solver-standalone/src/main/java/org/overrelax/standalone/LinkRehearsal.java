package org.overrelax.standalone;

import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Tally;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Assignment;

/**
 * Measures the link with real rounds, in which a solver sends files to itself. They also get the
 * path compiled at both ends, and open TCP's window, before any job is timed.
 */
final class LinkRehearsal {

  private static final int LEAST_ROUNDS = 5;
  private static final long SMALL = 256;
  private static final long FIRST_LARGE = 32 << 10;
  private static final long LARGEST = 4 << 20;
  private static final Tally TALLY = new Tally(1, new double[] {1}, List.of(ExactSum.of(1)));

  private LinkRehearsal() {}

  /** Rehearsals are numbered from 1. */
  static Assignment assignment(int number) {
    return Assignment.newBuilder()
        .setJob(Protocol.REHEARSAL)
        .setAttempt(number)
        .addCuts(0)
        .addCuts(1)
        .build();
  }

  static Link measure(Exchange exchange, Duration budget) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment payload = arena.allocate(LARGEST);
      var clock = Stopwatch.createStarted();
      var times = new ArrayList<Double>();
      while (times.size() < LEAST_ROUNDS || clock.elapsed().compareTo(budget.dividedBy(2)) < 0) {
        times.add(seconds(exchange, payload.asSlice(0, SMALL)));
      }
      double latency = Quantiles.quartiles().index(1).compute(times);
      double bandwidth = 0;
      long size = FIRST_LARGE;
      do {
        double time = seconds(exchange, payload.asSlice(0, size));
        // The file goes up and then down. One that hides in the latency gives only a lower bound.
        bandwidth = Math.max(bandwidth, 2 * size / Math.max(time - latency, time / 2));
        size = size < LARGEST ? 2 * size : FIRST_LARGE;
      } while (clock.elapsed().compareTo(budget) < 0);
      // A round with no file confirms the last one, which the coordinator still holds.
      var _ = exchange.start(Map.of(0, MemorySegment.NULL), Set.of(), TALLY).finish();
      return new Link(latency, bandwidth);
    }
  }

  private static double seconds(Exchange exchange, MemorySegment payload) {
    long start = System.nanoTime();
    var _ = exchange.start(Map.of(0, payload), Set.of(0), TALLY).finish();
    return (System.nanoTime() - start) / 1e9;
  }
}
