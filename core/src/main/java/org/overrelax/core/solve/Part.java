package org.overrelax.core.solve;

import java.lang.foreign.MemorySegment;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Timing;

/** A solved part of a job. Closing it frees its solution. */
public final class Part implements AutoCloseable {
  private final Outcome outcome;
  private final Timing timing;
  private final MemorySegment solution;
  private final Runnable release;

  Part(Outcome outcome, Timing timing, MemorySegment solution, Runnable release) {
    this.outcome = outcome;
    this.timing = timing;
    this.solution = solution;
    this.release = release;
  }

  public Outcome outcome() {
    return outcome;
  }

  public Timing timing() {
    return timing;
  }

  /** The solution records of this part's planes, end to end: little-endian doubles, one NaN. */
  public MemorySegment solution() {
    return solution;
  }

  @Override
  public void close() {
    release.run();
  }
}
