package org.overrelax.core.job;

import java.util.OptionalInt;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Grid;

/**
 * Which of the grid's axes runs along a row, across the rows of a plane, and from plane to plane.
 * It follows from the problem alone, so that every fleet adds in the same order.
 */
public record Layout(int along, int across, int cut) {
  /** Rows are padded to 16 cells, which wastes too much of a shorter one. */
  private static final int SHORT_ROW = 32;

  static Layout of(Grid grid, OptionalInt cutAxis) {
    int banned = cutAxis.orElse(-1);
    if (cutAxis.isPresent() && (banned < 0 || banned >= grid.dimensions())) {
      throw new BadInputException(
          "the grid has no " + (banned == 2 ? "z" : "such") + " axis to cut along");
    }
    int along = banned == 0 ? 1 : 0;
    for (int axis = along + 1; axis < grid.dimensions(); axis++) {
      if (axis != banned
          && grid.cells(along) < SHORT_ROW
          && grid.cells(axis) > 2L * grid.cells(along)) {
        along = axis;
      }
    }
    int earlier = along == 0 ? 1 : 0;
    int later = along == 2 ? 1 : 2;
    // The later axis keeps files in order, but many small planes deal out and cache better.
    boolean cutEarlier = grid.cells(later) == 1 || grid.cells(earlier) > 4L * grid.cells(later);
    int cut = cutAxis.orElse(cutEarlier ? earlier : later);
    return new Layout(along, 3 - along - cut, cut);
  }

  /** The grid's axis for direction 0 (along), 1 (across) or 2 (cut). */
  public int axis(int direction) {
    return direction == 0 ? along : direction == 1 ? across : cut;
  }

  /** Puts the values of one plane, given in array order, into rows. */
  double[] toRows(Box plane, double[] values) {
    if (along < across || plane.size(across) == 1) {
      return values;
    }
    int width = plane.size(along);
    int rows = plane.size(across);
    double[] turned = new double[values.length];
    for (int i = 0; i < width; i++) {
      for (int row = 0; row < rows; row++) {
        turned[row * width + i] = values[i * rows + row];
      }
    }
    return turned;
  }
}
