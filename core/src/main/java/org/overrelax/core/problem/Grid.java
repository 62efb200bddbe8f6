package org.overrelax.core.problem;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/**
 * A box of cells.
 *
 * @param axes x, y and, in 3-D, z
 * @param axisymmetric whether a 2-D grid is (r, z), turned about x = 0
 */
public record Grid(List<Axis> axes, boolean axisymmetric) {
  public static final int MAX_CELLS_PER_AXIS = 10_000_000;
  public static final long MAX_CELLS = 1_000_000_000_000L;
  private static final Axis UNIT_DEPTH = Axis.uniform(0, 1, 1);

  public Grid {
    axes = List.copyOf(axes);
    if (axes.size() != 2 && axes.size() != 3) {
      throw new BadInputException("a grid has 2 or 3 axes, not " + axes.size());
    }
    if (axisymmetric && (axes.size() != 2 || axes.getFirst().face(0) < 0)) {
      throw new BadInputException("an axisymmetric grid has 2 axes, and no negative radius");
    }
  }

  /** Refuses a grid that no fleet could hold, before anything is allocated for it. */
  public static void requirePossible(long... cells) {
    var total =
        Arrays.stream(cells)
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.ONE, BigInteger::multiply);
    if (Arrays.stream(cells).anyMatch(count -> count < 1)) {
      throw new BadInputException("every axis needs at least one cell");
    }
    if (Arrays.stream(cells).anyMatch(count -> count > MAX_CELLS_PER_AXIS)
        || total.compareTo(BigInteger.valueOf(MAX_CELLS)) > 0) {
      throw new BadInputException(
          "%,d cells are too many; the limit is %,d along an axis and %,d in all"
              .formatted(total, MAX_CELLS_PER_AXIS, MAX_CELLS));
    }
  }

  public int dimensions() {
    return axes.size();
  }

  /** Axis 0, 1 or 2. A 2-D grid is one cell of unit width deep. */
  public Axis axis(int axis) {
    return axis < axes.size() ? axes.get(axis) : UNIT_DEPTH;
  }

  public int cells(int axis) {
    return axis(axis).cells();
  }

  public long cellCount() {
    return box().cellCount();
  }

  public Box box() {
    return new Box(0, 0, 0, cells(0), cells(1), cells(2));
  }

  /** What users call an axis: x, y or z, or on an axisymmetric grid r or z. */
  public String axisName(int axis) {
    return (axisymmetric ? "rz" : "xyz").substring(axis, axis + 1);
  }

  /** A cell's extent along an axis. Its volume is the product of its three measures. */
  public double measure(int axis, int cell) {
    return axis(axis).width(cell) * girth(axis, axis(axis).centre(cell));
  }

  /** The area of the face below a cell is this times the cell's measures on the other two axes. */
  public double faceMeasure(int axis, int cell) {
    return girth(axis, axis(axis).face(cell));
  }

  private double girth(int axis, double coordinate) {
    return axisymmetric && axis == 0 ? 2 * Math.PI * coordinate : 1;
  }
}
