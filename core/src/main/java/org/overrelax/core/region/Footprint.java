package org.overrelax.core.region;

import java.util.Arrays;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Scan;

/**
 * A set of cells. A solid holds the cells whose centres lie in it or on its surface. Points have
 * one coordinate for each of the grid's axes.
 *
 * @param bounds no cell outside it belongs
 * @param inside positive at the cells that belong
 */
public record Footprint(Box bounds, Field inside) {
  private static final Field EVERYWHERE = new Field.Constant(1);

  /** Keeps rounding from deciding about a centre that lies exactly on a curved surface. */
  private static final double MARGIN = 1 + 1e-9;

  public static Footprint box(Grid grid, double[] low, double[] high) {
    int[] first = {0, 0, 0};
    int[] end = {1, 1, 1};
    for (int a = 0; a < grid.dimensions(); a++) {
      Axis axis = grid.axis(a);
      int from = axis.cellAt(low[a]);
      int to = axis.cellAt(high[a]);
      first[a] = axis.centre(from) + axis.slack(from) < low[a] ? from + 1 : from;
      end[a] = axis.centre(to) - axis.slack(to) > high[a] ? to : to + 1;
    }
    return new Footprint(Box.between(first, end), EVERYWHERE);
  }

  /** The one cell that holds a point. */
  public static Footprint point(Grid grid, double[] point) {
    int z = point.length == 3 ? grid.axis(2).cellAt(point[2]) : 0;
    return new Footprint(
        new Box(grid.axis(0).cellAt(point[0]), grid.axis(1).cellAt(point[1]), z, 1, 1, 1),
        EVERYWHERE);
  }

  /** In 2-D, a disc. */
  public static Footprint ball(Grid grid, double[] centre, double radius) {
    return solid(
        grid,
        centre,
        centre,
        radius,
        (x, y, z) -> x * x + y * y + z * z <= radius * radius * MARGIN);
  }

  /** With flat ends; in 2-D, a strip. */
  public static Footprint cylinder(Grid grid, double[] from, double[] to, double radius) {
    double dx = to[0] - from[0];
    double dy = to[1] - from[1];
    double dz = to.length == 3 ? to[2] - from[2] : 0;
    double length2 = dx * dx + dy * dy + dz * dz;
    return solid(
        grid,
        from,
        to,
        radius,
        (x, y, z) -> {
          double t = (x * dx + y * dy + z * dz) / length2;
          double distance2 = square(x - t * dx) + square(y - t * dy) + square(z - t * dz);
          return Math.abs(2 * t - 1) <= MARGIN && distance2 <= radius * radius * MARGIN;
        });
  }

  boolean isEmpty() {
    return bounds.pieces(Scan.PIECE).stream()
        .allMatch(piece -> Arrays.stream(inside.values(piece)).noneMatch(value -> value > 0));
  }

  @FunctionalInterface
  private interface Test {
    boolean holds(double x, double y, double z);
  }

  /** A solid within a radius of a segment. The test is given offsets from the segment's start. */
  private static Footprint solid(Grid grid, double[] from, double[] to, double radius, Test test) {
    double[] low = new double[from.length];
    double[] high = new double[from.length];
    for (int a = 0; a < from.length; a++) {
      low[a] = Math.min(from[a], to[a]) - radius;
      high[a] = Math.max(from[a], to[a]) + radius;
    }
    Axis xs = grid.axis(0);
    Field inside =
        (box, into) -> {
          int next = 0;
          for (int k = box.z(); k < box.end(2); k++) {
            double z = from.length == 3 ? grid.axis(2).centre(k) - from[2] : 0;
            for (int j = box.y(); j < box.end(1); j++) {
              double y = grid.axis(1).centre(j) - from[1];
              for (int i = box.x(); i < box.end(0); i++) {
                into[next++] = test.holds(xs.centre(i) - from[0], y, z) ? 1 : 0;
              }
            }
          }
        };
    return new Footprint(box(grid, low, high).bounds(), inside);
  }

  private static double square(double value) {
    return value * value;
  }
}
