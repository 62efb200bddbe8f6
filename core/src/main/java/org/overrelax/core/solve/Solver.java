package org.overrelax.core.solve;

import java.util.Optional;
import org.overrelax.core.assembly.Equations;
import org.overrelax.core.assembly.InputPlanes;
import org.overrelax.core.assembly.Solution;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Status;
import org.overrelax.core.job.Timing;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Workers;
import org.overrelax.core.level.Context;
import org.overrelax.core.level.Team;
import org.overrelax.core.method.ConjugateGradients;
import org.overrelax.core.method.Course;
import org.overrelax.core.method.Iteration;
import org.overrelax.core.method.Sor;

/** Solves one part of a job. */
public final class Solver {
  private Solver() {}

  /**
   * Reads each of the part's own planes of {@code inputs} once, in order, from this thread, before
   * the first round; then those of {@code resume} likewise, after set-up. A problem with no
   * solution throws {@code BadInputException} on every part.
   */
  public static Part solve(
      Job job,
      Exchange exchange,
      int threads,
      PlaneSource inputs,
      Optional<Checkpoint> resume,
      Monitor monitor) {
    try {
      return run(job, exchange, threads, inputs, resume, monitor);
    } finally {
      Heap.trim();
    }
  }

  private static Part run(
      Job job,
      Exchange exchange,
      int threads,
      PlaneSource inputs,
      Optional<Checkpoint> resume,
      Monitor monitor) {
    long started = System.nanoTime();
    var lasting = new Memory();
    try (var team = new Team(exchange);
        var planes = new InputPlanes(job, team);
        var memory = new Memory();
        var workers = new Workers(threads)) {
      if (!team.isAlone()) {
        prepare(memory, job, exchange.slabs().size(exchange.self()));
      }
      planes.read(inputs);
      Overlap overlap = Overlap.agree(job, exchange, team, threads);
      team.restartClocks();
      long read = System.nanoTime();

      var context = new Context(team, workers, memory);
      var equations = new Equations(planes, overlap.depth(), context, lasting);
      var course = new Course(job.options(), equations, resume, monitor);
      Iteration method =
          switch (job.options().method()) {
            case SOR -> new Sor(equations, course);
            case MULTIGRID -> new ConjugateGradients(equations, course, overlap.placement());
          };
      long setUp = System.nanoTime();

      Status status = method.run();
      var solution = new Solution(equations);
      var outcome =
          new Outcome(
              status,
              course.iterations(),
              course.history().getLast().residual(),
              method.omega(),
              course.history(),
              solution.flux(),
              solution.budget(),
              solution.census());
      return new Part(
          outcome, timing(started, read, setUp, team), solution.planes(), lasting::close);
    } catch (RuntimeException | Error e) {
      lasting.close();
      throw e;
    }
  }

  /** A part among others waits for its inputs, and can meanwhile get its vectors' pages. */
  private static void prepare(Memory memory, Job job, int planes) {
    int vectors = job.options().method() == Method.SOR ? 1 : ConjugateGradients.VECTORS;
    memory.reserve(job.bytesNeeded(planes), vectors * job.solutionBytesPerPlane() * planes);
  }

  private static Timing timing(long started, long read, long setUp, Team team) {
    long solved = System.nanoTime();
    return new Timing(
        (read - started) * 1e-9,
        (setUp - read) * 1e-9,
        (solved - setUp) * 1e-9,
        (solved - read) * 1e-9 - team.waited(),
        team.waited() - team.idle(),
        team.idle());
  }

  /** Starts compiling the kernels in the background. Call it as early as a solve is foreseen. */
  public static void warmUp() {
    WarmUp.start();
  }
}
