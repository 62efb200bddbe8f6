package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Result;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.report.Fingerprint;

/** A problem, and how to solve it. */
record Task(Problem problem, Options options) {
  private static final Field ZERO = new Field.Constant(0);

  /** A rough problem that stops short, after a dozen checks or more. */
  static Task of(Method method, int... cells) {
    var options = Options.of(method).withMaxIterations(method == Method.SOR ? 640 : 24);
    return new Task(problem(new Random(2), cells), options.withTolerance(0));
  }

  static Task small() {
    return new Task(problem(new Random(1), 9, 15), Options.DEFAULT);
  }

  /** Of odd sizes up to the longest, in 2-D or 3-D, by either method and with any overlap. */
  static Task random(Random random, int longest, int sweeps, int cycles) {
    int[] cells =
        random.ints(2 + random.nextInt(2), 1, longest / 2 + 1).map(n -> 2 * n + 1).toArray();
    Options options =
        random.nextBoolean()
            ? Options.of(Method.SOR).withMaxIterations(sweeps)
            : Options.DEFAULT.withMaxIterations(cycles);
    return new Task(
        problem(random, cells),
        random.nextInt(4) == 0 ? options : options.withOverlap(1 + random.nextInt(9)));
  }

  private static Problem problem(Random random, int... cells) {
    var grid = new Grid(Arrays.stream(cells).mapToObj(n -> Axis.uniform(0, n, 1)).toList(), false);
    long count = grid.cellCount();
    var sides = new HashMap<Face, Side>();
    sides.put(Face.X_MIN, new Side.Value(new Field.Constant(1)));
    sides.put(Face.X_MAX, new Side.Transfer(new Field.Constant(2), ZERO));
    for (int axis = 1; axis < cells.length; axis++) {
      Side side = random.nextBoolean() ? new Side.Periodic() : new Side.Value(ZERO);
      sides.put(Face.of(axis, false), side);
      sides.put(Face.of(axis, true), side);
    }
    Field k = Field.of(grid.box(), random.doubles(count, -4, 4).map(Math::exp).toArray());
    Field fixed =
        Field.of(grid.box(), random.doubles(count).map(v -> v < 0.01 ? v : Double.NaN).toArray());
    return new Problem(
        grid,
        List.of(random.nextInt(4) == 0 ? new Field.Constant(3) : k),
        ZERO,
        Field.of(grid.box(), random.doubles(count, -1, 1).toArray()),
        fixed,
        sides,
        List.of(),
        ZERO,
        Optional.empty());
  }

  Task with(UnaryOperator<Options> change) {
    return new Task(problem, change.apply(options));
  }

  /** The same with another k, f or guess. */
  Task with(String name, Field field) {
    return new Task(
        new Problem(
            problem.grid(),
            name.equals("k") ? List.of(field) : problem.k(),
            problem.c(),
            name.equals("f") ? field : problem.f(),
            problem.fixed(),
            problem.sides(),
            problem.regions(),
            problem.membership(),
            name.equals("guess") ? Optional.of(field) : problem.guess()),
        options);
  }

  Job job() {
    return Job.of(problem, options);
  }

  /** What one thread gets, with no fleet. */
  Result alone() {
    return new LocalEngine(1).solve(problem, options, _ -> {});
  }

  /** Checks a fleet's result against that, and closes it. */
  void verify(Result result) {
    try (result;
        Result expected = alone()) {
      assertEquals(Fingerprint.of(expected), Fingerprint.of(result));
      assertEquals(expected.outcome(), result.outcome());
    }
  }
}
