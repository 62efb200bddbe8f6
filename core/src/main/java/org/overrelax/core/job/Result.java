package org.overrelax.core.job;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.overrelax.core.problem.Field;

/**
 * A finished job, whole. Close it to free the solution.
 *
 * @param planes the solution records of all the planes, end to end, in memory or a mapped file
 * @param recoveries how often a failure sent the job back to a checkpoint
 */
public record Result(
    Job job,
    Outcome outcome,
    MemorySegment planes,
    List<Share> solvers,
    int recoveries,
    Runnable release)
    implements AutoCloseable {
  /** What one solver did. */
  public record Share(String name, int planes, Timing timing) {}

  public Field solution() {
    return job.solution(planes);
  }

  @Override
  public void close() {
    release.run();
  }
}
