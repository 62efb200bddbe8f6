package org.overrelax.core.problem;

import java.util.Arrays;

/** A number for each cell, produced a box at a time so that no grid need be held whole. */
@FunctionalInterface
public interface Field {
  /**
   * Puts a box's values at the start of {@code into}, x fastest and z slowest. Several threads may
   * call this at once.
   */
  void read(Box box, double[] into);

  /** A box's values in a new array. */
  default double[] values(Box box) {
    double[] values = new double[Math.toIntExact(box.cellCount())];
    read(box, values);
    return values;
  }

  /** Where the values come from, such as a file's name, for messages. May be empty. */
  default String origin() {
    return "";
  }

  /** The same value everywhere. Solvers are sent the number, not an array. */
  record Constant(double value) implements Field {
    @Override
    public void read(Box box, double[] into) {
      Arrays.fill(into, 0, Math.toIntExact(box.cellCount()), value);
    }
  }
}
