package org.overrelax.server.relay;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.exchange.Tally;

/**
 * Each solver's maximum residual for the round, with its other maxima and exact sums. The last
 * arrival combines them for all, so this is also the round's barrier and its reduction.
 */
public final class ResidualArray {
  /** The tallies of a whole round. */
  public record Combined(long round, Tally tally) {}

  /**
   * A solver's entry, for show.
   *
   * @param residual from the last round that measured one
   */
  public record Entry(double residual, boolean arrived) {}

  @GuardedBy("this")
  private final @Nullable Tally[] tallies;

  @GuardedBy("this")
  private final double[] residuals;

  @GuardedBy("this")
  private int arrived;

  @GuardedBy("this")
  private Combined last = new Combined(0, Tally.EMPTY);

  public ResidualArray(int solvers) {
    tallies = new Tally[solvers];
    residuals = new double[solvers];
    Arrays.fill(residuals, Tally.UNMEASURED);
  }

  /**
   * Enters a solver's tally. A repeat is ignored, and a round that has not begun is refused.
   *
   * @return the combined tally, if this one completed the round
   */
  public synchronized Optional<Combined> enter(int solver, long round, Tally tally) {
    long current = last.round() + 1;
    checkArgument(round <= current, "a tally for round %s came in round %s", round, current);
    if (round < current || tallies[solver] != null) {
      return Optional.empty();
    }
    tallies[solver] = tally;
    if (tally.residual() != Tally.UNMEASURED) {
      residuals[solver] = tally.residual();
    }
    if (++arrived < tallies.length) {
      return Optional.empty();
    }
    Tally total = Arrays.stream(tallies).map(Objects::requireNonNull).reduce(Tally::combine).get();
    last = new Combined(round, total);
    Arrays.fill(tallies, null);
    arrived = 0;
    return Optional.of(last);
  }

  /** The last round to be completed, or round 0. It is kept for solvers that reconnect. */
  public synchronized Combined last() {
    return last;
  }

  public synchronized List<Entry> entries() {
    var entries = new ArrayList<Entry>();
    for (int i = 0; i < tallies.length; i++) {
      entries.add(new Entry(residuals[i], tallies[i] != null));
    }
    return entries;
  }
}
