package org.overrelax.core.solve;

import static org.overrelax.core.solve.Draft.constant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.solve.Draft.Rule;

/** A random problem made to hide a large error behind a small residual, with its exact solution. */
final class Traps {
  final Problem problem;
  final double[] exact;
  final double tolerance;

  private final Random random;
  private final Draft draft;
  private final int[] cells;
  private final List<String> features = new ArrayList<>();

  Traps(Random random, int mostCells) {
    this.random = random;
    cells = new int[2 + random.nextInt(2)];
    int longest = (int) (2 * Math.pow(mostCells, 1.0 / cells.length));
    do {
      Arrays.setAll(cells, _ -> 1 + random.nextInt(longest));
    } while (Arrays.stream(cells).reduce(1, Math::multiplyExact) > mostCells);
    draft = new Draft(cells);
    features.add(Arrays.toString(cells));
    if (chance(5, "stretched")) {
      draft.grid = new Grid(Arrays.stream(cells).mapToObj(this::stretched).toList(), false);
    }
    addMaterial();
    boolean floating = chance(5, "floating");
    if (!floating) {
      addAnchors();
    }
    if (floating || chance(3, "sources")) {
      double size = decades(-9, 0);
      double[] noise = draft.values((_, _, _) -> size * random.nextGaussian());
      double[] f = new Reference(draft.problem()).centred(noise);
      draft.withF((x, y, z) -> f[draft.index(x, y, z)]);
    }
    exact = new Reference(draft.problem()).solve();
    tolerance = random.nextBoolean() ? 1e-8 : decades(-10, -4);
    if (chance(2, "guess")) {
      addGuess();
    } else if (chance(4, "far guess")) {
      double level = decades(0, 6);
      draft.withGuess((_, _, _) -> level);
    }
    problem = draft.problem();
  }

  private boolean chance(int oneIn, String feature) {
    return random.nextInt(oneIn) == 0 && features.add(feature);
  }

  private double decades(int from, int to) {
    return Math.pow(10, random.nextInt(from, to + 1));
  }

  private Axis stretched(int count) {
    double ratio = decades(0, 3);
    return Axis.stretched(
        0,
        IntStream.range(0, count).mapToDouble(i -> Math.pow(ratio, i / (count + 0.0))).toArray());
  }

  private void addMaterial() {
    double contrast = decades(1, 9);
    Rule depth = depthInABox();
    int kind = random.nextInt(8);
    Rule k =
        switch (kind) {
          case 0 -> (_, _, _) -> 1;
          case 1 -> (x, y, z) -> depth.at(x, y, z) >= 0 ? contrast : 1;
          case 2 -> (x, y, z) -> depth.at(x, y, z) == 0 ? 1 / contrast : 1;
          case 3 -> (x, y, z) -> Math.pow(contrast, core(depth.at(x, y, z)) / 2);
          case 4 -> (x, y, z) -> (x / 3 + y / 3 + z / 3) % 2 == 0 ? contrast : 1;
          case 5 -> (_, _, _) -> Math.pow(contrast, random.nextDouble());
          case 6 -> (x, y, z) -> Math.pow(contrast, Math.sin(0.4 * x) * Math.cos(0.3 * y + z) / 2);
          default -> (x, _, _) -> x % 5 == 2 ? 1 / contrast : 1;
        };
    features.add("material %d of contrast %.0e".formatted(kind, contrast));
    double holes = chance(4, "holes") ? random.nextDouble(0.4) : 0;
    double[] values = draft.values((x, y, z) -> random.nextDouble() < holes ? 0 : k.at(x, y, z));
    double skew = chance(4, "anisotropic") ? Math.min(decades(1, 9), 1e9 / contrast) : 1;
    int strong = random.nextInt(cells.length);
    draft.k =
        IntStream.range(0, cells.length)
            .mapToObj(axis ->
                draft.field(
                    (x, y, z) -> values[draft.index(x, y, z)] * (axis == strong ? skew : 1)))
            .toList();
  }

  /** A good conductor inside a shell of a poor one. */
  private static double core(double depth) {
    return depth < 0 ? 0 : depth == 0 ? -1 : 1;
  }

  /** How many cells inside a random box a cell lies: 0 on its surface, negative outside. */
  private Rule depthInABox() {
    int[] low = Arrays.stream(cells).map(n -> random.nextInt(n / 2 + 1)).toArray();
    int[] high = Arrays.stream(cells).map(n -> random.nextInt(n / 2, n)).toArray();
    return (x, y, z) -> {
      int[] at = {x, y, z};
      return IntStream.range(0, cells.length)
          .map(axis -> Math.min(at[axis] - low[axis], high[axis] - at[axis]))
          .min()
          .orElseThrow();
    };
  }

  private void addAnchors() {
    double base = chance(4, "on 300") ? 300 : 0;
    double span = base == 0 ? 1 : decades(-3, 0);
    double low = base - (chance(3, "symmetric") ? span : 0);
    if (chance(4, "weak sides")) {
      var transfer = constant(decades(-9, -1));
      draft.with(Face.X_MIN, new Side.Transfer(transfer, constant(base + span)));
      draft.with(Face.X_MAX, new Side.Transfer(transfer, constant(low)));
    } else if (chance(4, "two fixed cells")) {
      int first = random.nextInt((int) draft.grid.cellCount());
      draft.fixed =
          draft.field((x, y, z) ->
              x + y + z == 0 ? low : draft.index(x, y, z) == first ? base + span : Double.NaN);
    } else {
      draft.with(Face.X_MIN, Draft.value(base + span)).with(Face.X_MAX, Draft.value(low));
    }
    if (chance(5, "periodic")) {
      draft.both(1, new Side.Periodic());
    }
    if (chance(6, "absorbing")) {
      draft.c = constant(decades(-9, 1));
    }
  }

  /** The solution, but for a smooth or local error that matters and a rough one that does not. */
  private void addGuess() {
    var known = Arrays.stream(exact).filter(Double::isFinite).summaryStatistics();
    double unit = known.getCount() == 0 ? 0 : tolerance * (known.getMax() - known.getMin());
    double smooth = unit * decades(2, 4) * 3;
    double rough = chance(2, "rough") ? unit * decades(-2, 1) : 0;
    Rule depth = depthInABox();
    Rule shape =
        switch (random.nextInt(3)) {
          case 0 -> (_, _, _) -> 1;
          case 1 -> (x, _, _) -> Math.sin(2 * Math.PI * (x + 0.5) / cells[0]);
          default -> (x, y, z) -> depth.at(x, y, z) >= 0 ? 1 : 0;
        };
    draft.withGuess((x, y, z) ->
        exact[draft.index(x, y, z)] + smooth * shape.at(x, y, z) + rough * random.nextGaussian());
  }

  @Override
  public String toString() {
    return String.join(", ", features);
  }
}
