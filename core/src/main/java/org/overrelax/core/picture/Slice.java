package org.overrelax.core.picture;

import java.awt.geom.Path2D;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;

/** The middle plane of a solution across one axis, at just the cells that fall under pixels. */
final class Slice {
  /** One direction of the plane, and the cells seen along it. */
  static final class View {
    final int number;
    final Scale scale;
    private final Axis axis;
    private final int[] cells;

    View(Grid grid, int number, double from, double to) {
      this.number = number;
      axis = grid.axis(number);
      scale = new Scale(axis.face(0), axis.face(axis.cells()), from, to);
      cells = pixels().map(this::cellUnder).distinct().sorted().toArray();
    }

    IntStream pixels() {
      return IntStream.range((int) scale.first(), (int) scale.last());
    }

    private int cellUnder(int pixel) {
      return axis.cellAt(scale.value(pixel + 0.5));
    }

    /** Which of the seen cells lies under a pixel. */
    int sampleUnder(int pixel) {
      return Arrays.binarySearch(cells, cellUnder(pixel));
    }

    private double pixel(int sample) {
      return scale.pixel(axis.centre(cells[sample]));
    }
  }

  final View across;
  final View up;
  private final double[][] values;

  Slice(Grid grid, Field u, View across, View up) {
    this.across = across;
    this.up = up;
    int normal = 3 - across.number - up.number;
    Box plane = grid.box().layer(normal, grid.cells(normal) / 2);
    values =
        Arrays.stream(up.cells)
            .mapToObj(row -> {
              double[] line = u.values(plane.layer(up.number, row));
              return Arrays.stream(across.cells).mapToDouble(cell -> line[cell]).toArray();
            })
            .toArray(double[][]::new);
  }

  double at(int column, int row) {
    return values[row][column];
  }

  DoubleStream finiteValues() {
    return Arrays.stream(values).flatMapToDouble(Arrays::stream).filter(Double::isFinite);
  }

  /** Marching squares between the cells' centres, in pixels. */
  Path2D contour(double level) {
    int[] right = {0, 1, 1, 0, 0};
    int[] above = {0, 0, 1, 1, 0};
    var path = new Path2D.Double();
    for (int row = 0; row + 1 < values.length; row++) {
      for (int column = 0; column + 1 < values[row].length; column++) {
        if (!Double.isFinite(
            at(column, row)
                + at(column + 1, row)
                + at(column, row + 1)
                + at(column + 1, row + 1))) {
          continue;
        }
        boolean open = false;
        for (int edge = 0; edge < 4; edge++) {
          double from = at(column + right[edge], row + above[edge]);
          double to = at(column + right[edge + 1], row + above[edge + 1]);
          if ((from < level) != (to < level)) {
            double t = (level - from) / (to - from);
            double x =
                (1 - t) * across.pixel(column + right[edge])
                    + t * across.pixel(column + right[edge + 1]);
            double y = (1 - t) * up.pixel(row + above[edge]) + t * up.pixel(row + above[edge + 1]);
            if (open) {
              path.lineTo(x, y);
            } else {
              path.moveTo(x, y);
            }
            open = !open;
          }
        }
      }
    }
    return path;
  }
}
