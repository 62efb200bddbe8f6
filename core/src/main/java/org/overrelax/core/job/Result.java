package org.overrelax.core.job;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.overrelax.core.problem.Field;

/**
 * A finished job, whole. Close it to free the solution.
 *
 * @param planes the solution records of all the planes, end to end, in memory or a mapped file
 * @param recoveries how often a failure sent the job back to a checkpoint
 * @param details what else the engine has for the report
 */
public record Result(
    Job job,
    Outcome outcome,
    MemorySegment planes,
    List<Share> solvers,
    int recoveries,
    Map<String, Object> details,
    Runnable release)
    implements AutoCloseable {
  /** The detail that lists a pinned job's parts. Those that stayed at home are NaN here. */
  public static final String PARTS = "parts";

  public Result(
      Job job,
      Outcome outcome,
      MemorySegment planes,
      List<Share> solvers,
      int recoveries,
      Runnable release) {
    this(job, outcome, planes, solvers, recoveries, Map.of(), release);
  }

  /** What one solver did. */
  public record Share(String name, int planes, Timing timing, Map<String, Object> details) {
    public Share(String name, int planes, Timing timing) {
      this(name, planes, timing, Map.of());
    }
  }

  public boolean isWhole() {
    return !details.containsKey(PARTS);
  }

  public Field solution() {
    return job.solution(planes);
  }

  @Override
  public void close() {
    release.run();
  }
}
