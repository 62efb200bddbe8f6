package org.overrelax.core.solve;

import static org.overrelax.core.solve.Draft.constant;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Side;
import org.overrelax.core.solve.Draft.Rule;

/** Families of problems, from smooth to rough, at any width and seed. */
final class Cases {
  private final int n;
  private final Random random;

  Cases(int width, long seed) {
    n = width;
    random = new Random(seed);
  }

  private Draft square() {
    return new Draft(n, n);
  }

  private Draft cube() {
    return new Draft(n, n, n);
  }

  private Draft heated(Draft draft) {
    return draft.withF((_, _, _) -> random.nextDouble()).grounded();
  }

  Draft poisson2d() {
    return heated(square());
  }

  Draft poisson3d() {
    return heated(cube());
  }

  /** Round electrodes and dielectric rods in a grounded box. */
  Draft electrodes() {
    Draft draft = square().grounded();
    draft.withK(balls(draft, n / 30.0, n / 8.0, 1, random.doubles(10, 2, 12).toArray()));
    double[] volts = random.doubles(12, -1000, 1000).toArray();
    draft.fixed = draft.field(balls(draft, 1, n / 25.0 + 1, Double.NaN, volts));
    return draft;
  }

  Draft inclusions() {
    return floating(cube(), 1e4);
  }

  Draft contrast(double k) {
    return floating(square(), k);
  }

  private Draft floating(Draft draft, double k) {
    double[] values = new double[20 * draft.grid.dimensions()];
    Arrays.fill(values, k);
    return draft.withK(balls(draft, n / 25.0, n / 10.0, 1, values)).acrossX();
  }

  /** A rock of 35 % pores, with dead ends and sealed pockets. */
  Draft porous() {
    Rule noise = blobs(cube(), 3, 3);
    return cube().withK((x, y, z) -> noise.at(x, y, z) < -0.385 ? 1 : 0).acrossX();
  }

  /** Flat cells, a log-normal k that is ten times less vertically, and wells. */
  Draft aquifer() {
    int layers = Math.max(4, n / 8);
    var draft = new Draft(n, n, layers);
    Axis wide = Axis.uniform(0, n, 25);
    draft.grid = new Grid(List.of(wide, wide, Axis.uniform(0, layers, 1)), false);
    Rule noise = blobs(draft, 8, 1);
    var k = draft.field((x, y, z) -> 1e-4 * Math.exp(2 * noise.at(x, y, z)));
    draft.k = List.of(k, k, draft.field((x, y, z) -> 1e-5 * Math.exp(2 * noise.at(x, y, z))));
    draft.withF((_, _, _) -> random.nextInt(n * n * layers) < 8 ? -1e-6 : 0);
    return draft.with(Face.X_MIN, Draft.value(110)).with(Face.X_MAX, Draft.value(100));
  }

  /** A millikelvin on 300 K, in a chip a millimetre wide. */
  Draft offset() {
    Draft draft = square();
    Axis axis = Axis.uniform(0, n, 1e-3 / n);
    draft.grid = new Grid(List.of(axis, axis), false);
    Rule noise = blobs(draft, 4, 0);
    return draft
        .withK((x, y, z) -> 150 * Math.exp(noise.at(x, y, z)))
        .with(Face.X_MIN, Draft.value(300.001))
        .with(Face.Y_MAX, new Side.Transfer(constant(5e4), constant(300)));
  }

  /** Periodic over an odd number of cells, with a flux side and absorption. */
  Draft wrapped() {
    Draft draft = new Draft(n | 1, n).both(0, new Side.Periodic());
    Rule noise = blobs(draft, 3, 0);
    draft.c = draft.field((_, _, _) -> 20 * random.nextDouble() / n / n);
    return draft
        .withF((x, y, z) -> 50 * noise.at(x, y, z) / n / n)
        .with(Face.Y_MIN, new Side.Flux(constant(3.0 / n)))
        .with(Face.Y_MAX, Draft.value(-1));
  }

  /** Sheets one cell thick, that lie across the flow and along it. */
  Draft sheets(double k) {
    return square()
        .withK((x, y, _) -> (x % 23 == 10 && y % 41 > 3) || (y % 29 == 14 && x % 37 > 5) ? k : 1)
        .acrossX();
  }

  Draft absorbing() {
    Draft draft = heated(square());
    draft.c = draft.field((_, _, _) -> random.nextDouble() < 0.6 ? 1 : 0);
    return draft;
  }

  Draft checkerboard() {
    return square().withK((x, y, _) -> (x / 3 + y / 3) % 2 == 0 ? 1e6 : 1).acrossX();
  }

  Draft anisotropic() {
    Draft draft = heated(square());
    draft.k = List.of(constant(1), constant(1e6));
    return draft;
  }

  /** Beds of sand and shale under flat cells, with k over seven decades, as in a reservoir. */
  Draft reservoir() {
    var draft = new Draft(n, 2 * n, n);
    draft.grid =
        new Grid(
            List.of(Axis.uniform(0, n, 20), Axis.uniform(0, 2 * n, 10), Axis.uniform(0, n, 2)),
            false);
    Rule noise = blobs(draft, 3, 0);
    Rule k = (x, y, z) -> Math.pow(10, Math.clamp(1.5 * noise.at(x, y, z), -3.5, 3.5));
    var flat = draft.field(k);
    Rule upright = (x, y, z) -> k.at(x, y, z) * (noise.at(x, y, z) > 0 ? 0.3 : 1e-3);
    draft.k = List.of(flat, flat, draft.field(upright));
    return draft.acrossX();
  }

  /** Passages one cell wide, with one way from any place to any other. */
  Draft maze() {
    int rooms = n / 2;
    int width = 2 * rooms - 1;
    boolean[][] open = new boolean[width][width];
    for (int y = 0; y < width; y += 2) {
      for (int x = 0, run = 0; x < width; x += 2) {
        open[y][x] = true;
        if (x + 1 < width && (y == 0 || random.nextBoolean())) {
          open[y][x + 1] = true;
        } else if (y > 0) {
          open[y - 1][run + 2 * random.nextInt((x - run) / 2 + 1)] = true;
          run = x + 2;
        }
      }
    }
    return new Draft(width, width).withK((x, y, _) -> open[y][x] ? 1 : 0).acrossX();
  }

  Draft percolation() {
    return square().withK((_, _, _) -> random.nextDouble() < 0.61 ? 1 : 0).acrossX();
  }

  /** A path one cell wide, heated all along and cooled at its outer end. */
  Draft spiral() {
    Draft draft = square().withF((_, _, _) -> 1);
    draft.fixed = draft.field((x, y, _) -> x + y == 0 ? 0 : Double.NaN);
    return draft.withK((x, y, _) -> {
      int ring = Math.min(Math.min(x, y), n - 1 - Math.max(x, y));
      boolean door = x == ring && y == ring + 1;
      return (ring % 2 == 0) != door ? 1 : 0;
    });
  }

  /** k drawn cell by cell, evenly in its logarithm. */
  Draft speckled(double contrast) {
    return square().withK((_, _, _) -> Math.pow(contrast, random.nextDouble())).acrossX();
  }

  /** The cells grow a thousandfold along both axes. */
  Draft stretched() {
    Draft draft = square();
    draft.grid = new Grid(List.of(growing(1000), growing(1000)), false);
    return heated(draft);
  }

  /** A well, with cells that grow away from it. */
  Draft axisymmetric() {
    Draft draft = square().with(Face.X_MAX, Draft.value(0));
    draft.grid = new Grid(List.of(growing(1000), Axis.uniform(0, n, 30)), true);
    return draft.withF((x, y, _) -> x == 0 && y < n / 2 ? -1 : 0);
  }

  private Axis growing(double ratio) {
    return Axis.stretched(
        0, IntStream.range(0, n).mapToDouble(i -> Math.pow(ratio, i / (n - 1.0))).toArray());
  }

  /** A ball for each value, at a random place. */
  private Rule balls(Draft draft, double least, double most, double outside, double[] values) {
    double[][] balls = new double[values.length][4];
    for (double[] ball : balls) {
      Arrays.setAll(ball, i -> i < draft.grid.dimensions() ? n * random.nextDouble() : 0);
      ball[3] = random.nextDouble(least, most);
    }
    return (x, y, z) -> {
      for (int i = 0; i < balls.length; i++) {
        double dx = x - balls[i][0];
        double dy = y - balls[i][1];
        double dz = z - balls[i][2];
        if (dx * dx + dy * dy + dz * dz < balls[i][3] * balls[i][3]) {
          return values[i];
        }
      }
      return outside;
    };
  }

  /** Smooth noise of mean 0 and deviation 1, with blobs of about these radii across and along z. */
  private Rule blobs(Draft draft, int radius, int height) {
    Grid grid = draft.grid;
    double[] noise = new double[(int) grid.cellCount()];
    Arrays.setAll(noise, _ -> random.nextGaussian());
    for (int pass = 0; pass < 9; pass++) {
      int axis = pass % 3;
      blur(noise, (int) grid.box().stride(axis), grid.cells(axis), axis < 2 ? radius : height);
    }
    double mean = Arrays.stream(noise).average().orElseThrow();
    double deviation =
        Math.sqrt(Arrays.stream(noise).map(v -> (v - mean) * (v - mean)).average().orElseThrow());
    return (x, y, z) -> (noise[draft.index(x, y, z)] - mean) / deviation;
  }

  private static void blur(double[] values, int stride, int cells, int radius) {
    double[] old = values.clone();
    for (int cell = 0; cell < values.length; cell++) {
      int at = cell / stride % cells;
      values[cell] = 0;
      for (int step = -radius; step <= radius; step++) {
        values[cell] += old[cell + (Math.floorMod(at + step, cells) - at) * stride];
      }
    }
  }
}
