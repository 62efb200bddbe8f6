package org.overrelax.core.api;

import static org.overrelax.core.problem.Field.Constant.ZERO;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Result;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;

/**
 * {@code -div(k grad u) + c u = f}, built up from numbers and arrays. It starts with k = 1, c = f =
 * 0 and insulated sides.
 *
 * <p>Where a method takes values, it takes one for all cells or one for each, x fastest and z
 * slowest. Arrays are not copied: they are read during {@link #solve}, so a time loop can refill
 * them and solve again. Bad values throw {@link BadInputException}. Not for several threads at
 * once.
 */
public final class Model {

  private final Grid grid;
  private final Map<Face, Side> sides = new EnumMap<>(Face.class);
  private List<Field> k = List.of(new Field.Constant(1));
  private Field c = ZERO;
  private Field f = ZERO;
  private Field fixed = Field.Constant.NAN;
  private Optional<Field> guess = Optional.empty();

  /** On any grid, stretched or axisymmetric too. */
  public Model(Grid grid) {
    this.grid = grid;
  }

  /** On squares or cubes of one width, with so many along x, y and, in 3-D, z. */
  public static Model uniform(double width, int... cells) {
    Grid.requirePossible(IntStream.of(cells).asLongStream().toArray());
    return new Model(
        new Grid(
            IntStream.of(cells).mapToObj(count -> Axis.uniform(0, count, width)).toList(), false));
  }

  /** The conductivity. A cell where it is 0 is inactive. */
  public Model k(double... values) {
    return anisotropic(values);
  }

  /** The conductivity along each axis. */
  public Model anisotropic(double[]... values) {
    k = Arrays.stream(values).map(along -> field(grid.box(), along)).toList();
    return this;
  }

  public Model c(double... values) {
    c = field(grid.box(), values);
    return this;
  }

  /** The source, for a unit of volume. */
  public Model f(double... values) {
    f = field(grid.box(), values);
    return this;
  }

  /** The values that cells hold at their centres; NaN where they are free. */
  public Model fixed(double... values) {
    fixed = field(grid.box(), values);
    return this;
  }

  /** Where the iteration starts, such as an earlier answer. */
  public Model guess(double... values) {
    guess = Optional.of(field(grid.box(), values));
    return this;
  }

  /** Holds a side at a value, or at one for each cell along it. */
  public Model value(Face face, double... values) {
    sides.put(face, new Side.Value(field(face.cells(grid), values)));
    return this;
  }

  /** Feeds a side with a flow into the domain, for a unit of area. */
  public Model flux(Face face, double... values) {
    sides.put(face, new Side.Flux(field(face.cells(grid), values)));
    return this;
  }

  /** Lets {@code transfer * (ambient - u)} flow in through a side, for a unit of area. */
  public Model transfer(Face face, double transfer, double ambient) {
    sides.put(face, new Side.Transfer(new Field.Constant(transfer), new Field.Constant(ambient)));
    return this;
  }

  /** Joins a side to the opposite one. */
  public Model periodic(Face face) {
    sides.put(face, new Side.Periodic());
    sides.put(Face.of(face.axis(), !face.upper()), new Side.Periodic());
    return this;
  }

  /** Solves by multigrid, to the default tolerance, on all processors. */
  public Answer solve() {
    return solve(Options.DEFAULT, new LocalEngine(Runtime.getRuntime().availableProcessors()));
  }

  public Answer solve(Options options, Engine engine) {
    if (grid.cellCount() > Integer.MAX_VALUE - 8) {
      throw new BadInputException(
          "%,d cells do not fit a Java array; give a Problem to an Engine instead"
              .formatted(grid.cellCount()));
    }
    var problem = new Problem(grid, k, c, f, fixed, sides, List.of(), ZERO, guess);
    try (Result result = engine.solve(problem, options, _ -> {})) {
      return new Answer(grid.box(), result.solution().values(grid.box()), result.outcome());
    }
  }

  private static Field field(Box cells, double[] values) {
    return values.length == 1 && cells.cellCount() > 1
        ? new Field.Constant(values[0])
        : Field.of(cells, values);
  }
}
