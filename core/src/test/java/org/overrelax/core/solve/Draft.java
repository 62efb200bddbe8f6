package org.overrelax.core.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Region;
import org.overrelax.core.problem.Side;

/** A problem being put together by a test. */
final class Draft {
  Grid grid;
  List<Field> k = List.of(constant(1));
  Field c = constant(0);
  Field f = constant(0);
  Field fixed = constant(Double.NaN);
  Field membership = constant(0);
  List<Region> regions = List.of();
  Optional<Field> guess = Optional.empty();
  final Map<Face, Side> sides = new EnumMap<>(Face.class);

  @FunctionalInterface
  interface Rule {
    double at(int x, int y, int z);
  }

  Draft(int... cells) {
    grid = new Grid(Arrays.stream(cells).mapToObj(n -> Axis.uniform(0, n, 1)).toList(), false);
  }

  static Field constant(double value) {
    return new Field.Constant(value);
  }

  static Side value(double value) {
    return new Side.Value(constant(value));
  }

  /** Evaluates the rule once for each cell, in array order. */
  double[] values(Rule rule) {
    int nx = grid.cells(0);
    int ny = grid.cells(1);
    double[] values = new double[(int) grid.cellCount()];
    Arrays.setAll(values, i -> rule.at(i % nx, i / nx % ny, i / nx / ny));
    return values;
  }

  int index(int x, int y, int z) {
    return (z * grid.cells(1) + y) * grid.cells(0) + x;
  }

  Field field(Rule rule) {
    return Field.of(grid.box(), values(rule));
  }

  Draft withK(Rule rule) {
    k = List.of(field(rule));
    return this;
  }

  Draft withF(Rule rule) {
    f = field(rule);
    return this;
  }

  Draft withGuess(Rule rule) {
    guess = Optional.of(field(rule));
    return this;
  }

  Draft with(Face face, Side side) {
    sides.put(face, side);
    return this;
  }

  Draft all(Side side) {
    for (int axis = 0; axis < grid.dimensions(); axis++) {
      both(axis, side);
    }
    return this;
  }

  Draft both(int axis, Side side) {
    sides.put(Face.of(axis, false), side);
    sides.put(Face.of(axis, true), side);
    return this;
  }

  Draft grounded() {
    return all(value(0));
  }

  /** Holds the low side of x at 1 and the high side at 0. */
  Draft acrossX() {
    return with(Face.X_MIN, value(1)).with(Face.X_MAX, value(0));
  }

  Problem problem() {
    return new Problem(grid, k, c, f, fixed, sides, regions, membership, guess);
  }

  /**
   * A problem that has a solution, with every feature by chance, of at most about so many cells.
   */
  static Problem random(Random random, int mostCells, double contrast) {
    int[] cells = new int[2 + random.nextInt(2)];
    int longest = (int) (1.5 * Math.pow(mostCells, 1.0 / cells.length));
    do {
      Arrays.setAll(cells, _ -> 1 + random.nextInt(random.nextInt(6) == 0 ? 4 : longest));
    } while (Arrays.stream(cells).reduce(1, Math::multiplyExact) > mostCells);
    var draft = new Draft(cells);
    boolean turned = cells.length == 2 && random.nextInt(6) == 0;
    draft.grid = new Grid(Arrays.stream(cells).mapToObj(n -> axis(n, random)).toList(), turned);
    draft.addMaterials(random, contrast);
    for (int axis = 0; axis < cells.length; axis++) {
      if (random.nextInt(3) == 0 && !(turned && axis == 0)) {
        draft.both(axis, new Side.Periodic());
      } else {
        draft.sides.put(Face.of(axis, false), draft.side(random));
        draft.sides.put(Face.of(axis, true), draft.side(random));
      }
    }
    if (random.nextInt(3) == 0) {
      draft.fixed =
          draft.field((_, _, _) -> random.nextInt(40) == 0 ? random.nextGaussian() : Double.NaN);
      draft.regions = List.of(new Region("plain", false), new Region("metal", true));
      draft.membership = draft.field((_, _, _) -> random.nextInt(3));
    }
    if (random.nextInt(4) == 0) {
      draft.c = draft.field((_, _, _) -> random.nextInt(3) == 0 ? 3 * random.nextDouble() : 0);
    }
    draft.withF((_, _, _) -> random.nextGaussian());
    if (!new Reference(draft.problem()).isSolvable()) {
      draft.f = constant(0);
      draft.sides.replaceAll((_, side) -> side instanceof Side.Flux ? new Side.Insulated() : side);
    }
    return draft.problem();
  }

  private static Axis axis(int cells, Random random) {
    return random.nextInt(4) == 0
        ? Axis.stretched(0, random.doubles(cells, 0.5, 2).toArray())
        : Axis.uniform(0, cells, random.nextBoolean() ? 1 : random.nextDouble(0.3, 3));
  }

  private void addMaterials(Random random, double contrast) {
    int kind = random.nextInt(5);
    var fields = new ArrayList<Field>();
    for (int i = random.nextInt(4) == 0 ? grid.dimensions() : 1; i > 0; i--) {
      fields.add(
          switch (kind) {
            case 0 -> constant(random.nextDouble(0.5, 5));
            case 1 -> field((_, _, _) -> Math.pow(contrast, random.nextDouble()));
            case 2 -> field((_, _, _) -> random.nextInt(4) == 0 ? 0 : 1);
            case 3 -> field((x, y, z) -> (x / 3 + y / 5 + z / 2) % 3 == 0 ? contrast : 1);
            default -> field((x, y, z) -> 2 + Math.sin(0.3 * x + 0.2 * y + z));
          });
    }
    k = fields;
  }

  private Side side(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> new Side.Insulated();
      case 1 -> new Side.Flux(field((_, _, _) -> random.nextGaussian()));
      case 2 -> new Side.Transfer(constant(random.nextDouble(0.2, 2)), constant(3));
      case 3 -> new Side.Value(field((_, _, _) -> 2 + random.nextDouble()));
      default -> new Side.Value(constant(random.nextDouble(1, 5)));
    };
  }
}
