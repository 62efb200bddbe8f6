package org.overrelax.standalone;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Timing;

/**
 * The processors behind one solver: a workstation's threads or a cluster's ranks. One thread calls
 * every method but {@link #abort}.
 */
public interface Crew {
  /** Asked between attempts. */
  Resources resources();

  /** Gets the crew's code compiled, within the time allowed. */
  default void warmUp(Duration allowed) {
    Calibration.warm(this, allowed);
  }

  /** What a round costs this crew, over an exchange in which it is the only part. */
  default Link link(Exchange rehearsal, Duration allowed) {
    return LinkRehearsal.measure(rehearsal, allowed);
  }

  /** Cell updates a second under plain SOR, all told. Asked between attempts. */
  default double speed() {
    return Calibration.speedOf(this);
  }

  /**
   * Solves the solver's slab. Whatever the attempt's exchange, sources or monitor throw comes out
   * of here, as does a BadInputException, and the crew is then ready for another attempt.
   */
  Solved solve(Attempt attempt);

  /**
   * The share of its time that the attempt under way would save by starting again, as the crew
   * would split its slab better. Asked from the attempt's monitor.
   */
  default double unevenness() {
    return 0;
  }

  /**
   * Hurries a solve under way to its end. The attempt's exchange, sources and monitor already
   * throw, so a crew that calls them often enough need do nothing.
   */
  default void abort() {}

  /**
   * One try at a job. Planes are numbered as in the whole job.
   *
   * @param exchange among solvers, each with a slab that is not empty; use it from one thread at a
   *     time. {@code start} copies the payloads and returns at once; {@code finish} blocks
   * @param inputs read each of the slab's planes once, in order; those of {@code resume} likewise
   * @param monitor speaks for the whole slab, and reads a checkpoint's planes at most once, in
   *     order
   */
  record Attempt(
      Job job,
      Exchange exchange,
      PlaneSource inputs,
      Optional<Checkpoint> resume,
      Monitor monitor) {}

  /**
   * A solved slab. Close it before the next attempt.
   *
   * @param solution the slab's planes, which are read at most once, in order
   */
  record Solved(Outcome outcome, Timing timing, PlaneSource solution, Runnable release)
      implements AutoCloseable {
    @Override
    public void close() {
      release.run();
    }
  }

  /**
   * What a crew has to offer, all told.
   *
   * @param memory the bytes free for a slab
   * @param ranks a cluster's processes by rank; none for a workstation
   */
  record Resources(int threads, long memory, List<Rank> ranks) {}

  /** One of a cluster's processes, with its links to the few nearest others. */
  record Rank(String host, List<Neighbour> nearest) {}

  /** The measured link to another rank. */
  record Neighbour(int rank, Link link) {}
}
