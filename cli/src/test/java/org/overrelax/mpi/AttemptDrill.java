package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.toml.ProblemFile;
import org.overrelax.mpi.binding.Launch;
import org.overrelax.standalone.Crew;

/**
 * Run under mpirun: abandons a cluster's attempts at random steps, and resumes the last from a
 * checkpoint. Each finished attempt must give the bits of one thread alone.
 */
final class AttemptDrill implements Exchange, Monitor {
  private static final class Abandoned extends RuntimeException {}

  private final Job job;
  private final PlaneSource inputs;
  private Optional<Checkpoint> saved = Optional.empty();
  private int steps;
  private int lastStep;
  private int checks;

  private AttemptDrill(Problem problem, Method method) {
    job = Job.of(problem, Options.of(method).withMaxIterations(150));
    inputs = job.inputs(problem);
  }

  static void main(String[] arguments) {
    Launch launch = Launch.of(System.getenv()).orElseThrow();
    new MpiJob(launch, Optional.empty(), OptionalInt.of(1), Duration.ofSeconds(100))
        .run(cluster -> {
          for (Method method : Method.values()) {
            new AttemptDrill(ProblemFile.read(Path.of(arguments[0])).problem(), method)
                .run(cluster);
          }
          return 0;
        });
  }

  private void run(Cluster cluster) {
    double[] expected = solve(Follower.ownCrew(1), Optional.empty(), Integer.MAX_VALUE);
    Optional<Checkpoint> savedAlone = saved;
    assertArrayEquals(expected, solve(cluster, Optional.empty(), Integer.MAX_VALUE));
    assertTrue(saved.orElseThrow().iteration() > 0);
    assertEquals(savedAlone.orElseThrow().iteration(), saved.orElseThrow().iteration());
    Optional<Checkpoint> savedByCluster = saved;
    assertArrayEquals(expected, solve(Follower.ownCrew(1), savedByCluster, Integer.MAX_VALUE));
    assertArrayEquals(expected, solve(cluster, savedAlone, Integer.MAX_VALUE));

    int allSteps = steps;
    var random = new Random(5);
    for (int i = 0; i < 12; i++) {
      // The first few end among the inputs, where an even draw would seldom fall.
      int last = random.nextInt(i < 4 ? 2 * job.planes() : allSteps);
      assertThrows(Abandoned.class, () -> solve(cluster, savedAlone, last));
    }
    assertArrayEquals(expected, solve(cluster, savedByCluster, Integer.MAX_VALUE));
  }

  private double[] solve(Crew crew, Optional<Checkpoint> resume, int abandonAfter) {
    steps = 0;
    checks = 0;
    lastStep = abandonAfter;
    var attempt =
        new Crew.Attempt(
            job,
            this,
            stepping(inputs),
            resume.map(c -> new Checkpoint(c.iteration(), c.scalars(), stepping(c.planes()))),
            this);
    try (Crew.Solved solved = crew.solve(attempt)) {
      return copy(solved.solution(), job.solutionBytesPerPlane()).toArray(Job.DOUBLE);
    }
  }

  private MemorySegment copy(PlaneSource source, long bytes) {
    var all = MemorySegment.ofArray(new byte[Math.toIntExact(job.planes() * bytes)]);
    for (int plane = 0; plane < job.planes(); plane++) {
      stepping(source).read(plane, all.asSlice(plane * bytes, bytes));
    }
    return all;
  }

  private PlaneSource stepping(PlaneSource source) {
    return (plane, into) -> {
      step();
      source.read(plane, into);
    };
  }

  private void step() {
    if (steps++ >= lastStep) {
      throw new Abandoned();
    }
  }

  @Override
  public boolean wantsCheckpoint() {
    return ++checks == 3;
  }

  @Override
  public void checkpoint(Checkpoint checkpoint) {
    long bytes = job.stateBytesPerPlane();
    MemorySegment state = copy(checkpoint.planes(), bytes);
    PlaneSource planes = (plane, into) -> into.copyFrom(state.asSlice(plane * bytes, bytes));
    saved = Optional.of(new Checkpoint(checkpoint.iteration(), checkpoint.scalars(), planes));
  }

  @Override
  public Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally) {
    step();
    return () -> {
      step();
      return new Arrivals(Map.of(), tally);
    };
  }

  @Override
  public Slabs slabs() {
    return new Alone(job.planes()).slabs();
  }

  @Override
  public int self() {
    return 0;
  }

  @Override
  public Link link() {
    return Link.FREE;
  }
}
