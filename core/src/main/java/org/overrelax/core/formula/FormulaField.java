package org.overrelax.core.formula;

import java.util.Arrays;
import java.util.List;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/**
 * Evaluates a formula a row at a time. Each step keeps its last row, and is redone only when a
 * coordinate that it depends on has moved, so {@code sin(x) * sin(y)} costs one sine a row.
 */
final class FormulaField implements Field {
  /** Bounds the memory of all the steps' rows together. */
  private static final int MOST_VALUES = 1 << 20;

  private static final int X = 1;

  /** Where a cell lies along an axis. */
  @FunctionalInterface
  interface Coordinates {
    double of(int axis, int cell);
  }

  private final List<Step> steps;
  private final Coordinates coordinates;
  private final double[][] rows;
  private final int[] at = {-1, -1, -1};
  private int length;

  FormulaField(List<Step> steps, Coordinates coordinates, int longestRow) {
    this.steps = steps;
    this.coordinates = coordinates;
    rows = new double[steps.size()][Math.min(longestRow, MOST_VALUES / steps.size())];
  }

  @Override
  public synchronized void read(Box box, double[] into) {
    for (int x = box.x(); x < box.end(0); x += rows[0].length) {
      int count = Math.min(rows[0].length, box.end(0) - x);
      for (int z = box.z(); z < box.end(2); z++) {
        for (int y = box.y(); y < box.end(1); y++) {
          moveTo(count, x, y, z);
          System.arraycopy(rows[rows.length - 1], 0, into, box.index(x, y, z), count);
        }
      }
    }
  }

  private void moveTo(int count, int... cell) {
    boolean all = count != length;
    length = count;
    int moved = 0;
    for (int axis = 0; axis < 3; axis++) {
      moved |= cell[axis] == at[axis] ? 0 : 1 << axis;
      at[axis] = cell[axis];
    }
    for (int i = 0; i < rows.length; i++) {
      if (all || (steps.get(i).variables() & moved) != 0) {
        evaluate(steps.get(i), rows[i]);
      }
    }
  }

  private void evaluate(Step step, double[] row) {
    int distinct = (step.variables() & X) == 0 ? 1 : length;
    switch (step) {
      case Step.Literal(double value) -> row[0] = value;
      case Step.Variable(int axis) -> {
        for (int i = 0; i < distinct; i++) {
          row[i] = coordinates.of(axis, at[axis] + i);
        }
      }
      case Step.Call call ->
          call.operation().apply(rows[call.a()], rows[call.b()], rows[call.c()], row, distinct);
    }
    Arrays.fill(row, distinct, length, row[0]);
  }
}
