package org.overrelax.core.assembly;

import java.util.Arrays;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Wall;
import org.overrelax.core.level.Shape;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;

/**
 * A job's lengths, areas and walls, by direction: 0 along a row, 1 across rows, 2 across planes.
 */
final class Geometry {
  final Job job;
  final Shape shape;
  final double[][] widths = new double[3][];
  final double[][] measures = new double[3][];
  final double[][] faceMeasures = new double[3][];

  /** Whether the cells of a row are all of one size. */
  final boolean even;

  /** A free cell's contact with an open side. */
  @FunctionalInterface
  interface WallVisitor {
    /** The flow in is {@code inflow + conductance * (ambient - u)}. */
    void visit(int cell, int side, double conductance, double ambient, double inflow);
  }

  Geometry(Job job) {
    this.job = job;
    shape = shape(job);
    Grid grid = job.grid();
    for (int direction = 0; direction < 3; direction++) {
      int axis = job.layout().axis(direction);
      widths[direction] = grid.axis(axis).widths().toArray();
      measures[direction] = new double[grid.cells(axis)];
      faceMeasures[direction] = new double[grid.cells(axis) + 1];
      Arrays.setAll(measures[direction], cell -> grid.measure(axis, cell));
      Arrays.setAll(faceMeasures[direction], face -> grid.faceMeasure(axis, face));
    }
    even = isConstant(widths[0]) && isConstant(measures[0]) && isConstant(faceMeasures[0]);
  }

  private static boolean isConstant(double[] values) {
    return Arrays.equals(values, 0, values.length - 1, values, 1, values.length);
  }

  static Shape shape(Job job) {
    int[] sizes = new int[3];
    int wraps = 0;
    for (int direction = 0; direction < 3; direction++) {
      int axis = job.layout().axis(direction);
      sizes[direction] = job.grid().cells(axis);
      wraps |= job.wall(Face.of(axis, false)).periodic() ? 1 << direction : 0;
    }
    return new Shape(sizes[0], sizes[1], sizes[2], wraps);
  }

  /** Sides are numbered twice their direction, plus one for the upper. */
  Face face(int side) {
    return Face.of(job.layout().axis(side / 2), side % 2 == 1);
  }

  /** Whether a side ties any cell to a value. The axis of a cylinder has no area, so it cannot. */
  boolean anchors(int side) {
    double[] faces = faceMeasures[side / 2];
    return faces[side % 2 * (faces.length - 1)] > 0
        && job.wall(face(side)).transfer().stream().anyMatch(transfer -> transfer > 0);
  }

  double volume(int x, int row, int plane) {
    return measures[0][x] * (measures[1][row] * measures[2][plane]);
  }

  /** The area of a cell's lower or upper face in a direction. */
  double area(int direction, boolean upper, int x, int row, int plane) {
    int face = upper ? 1 : 0;
    return (direction == 0 ? faceMeasures[0][x + face] : measures[0][x])
        * (direction == 1 ? faceMeasures[1][row + face] : measures[1][row])
        * (direction == 2 ? faceMeasures[2][plane + face] : measures[2][plane]);
  }

  void visitWalls(Cells cells, WallVisitor visitor) {
    for (int side = 0; side < 6; side++) {
      int last = side % 2 * (shape.size(side / 2) - 1);
      if (job.wall(face(side)).isOpen() && (side / 2 < 2 || cells.plane == last)) {
        visitWall(cells, side, last, visitor);
      }
    }
  }

  private void visitWall(Cells cells, int side, int layer, WallVisitor visitor) {
    int direction = side / 2;
    Wall wall = job.wall(face(side));
    Box box = face(side).cells(job.grid());
    int[] strides = new int[3];
    Arrays.setAll(strides, d -> d == direction ? 0 : (int) box.stride(job.layout().axis(d)));
    for (int row = direction == 1 ? layer : 0;
        row < (direction == 1 ? layer + 1 : shape.rows());
        row++) {
      for (int x = direction == 0 ? layer : 0;
          x < (direction == 0 ? layer + 1 : shape.width());
          x++) {
        int cell = row * shape.width() + x;
        if (cells.free[cell]) {
          int at = x * strides[0] + row * strides[1] + cells.plane * strides[2];
          double area = area(direction, side % 2 == 1, x, row, cells.plane);
          double inner = widths[direction][layer] * cells.resistivity[direction][cell];
          visitor.visit(
              cell,
              side,
              area / (inner + 1 / Math.abs(Wall.at(wall.transfer(), at))),
              Wall.at(wall.ambient(), at),
              area * Wall.at(wall.flux(), at));
        }
      }
    }
  }

  /** Names a cell, given by its place among all the planes' cells, in the user's own axes. */
  String describe(long cell) {
    int[] at = new int[3];
    at[job.layout().along()] = (int) (cell % shape.width());
    at[job.layout().across()] = (int) (cell / shape.width() % shape.rows());
    at[job.layout().cut()] = (int) (cell / shape.cellsPerPlane());
    return job.describeCell(at);
  }
}
