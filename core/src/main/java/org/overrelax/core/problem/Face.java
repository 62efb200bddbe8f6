package org.overrelax.core.problem;

import java.util.Locale;

/** One of the six outer faces of a grid. */
public enum Face {
  X_MIN(0, false),
  X_MAX(0, true),
  Y_MIN(1, false),
  Y_MAX(1, true),
  Z_MIN(2, false),
  Z_MAX(2, true);

  private final int axis;
  private final boolean upper;

  Face(int axis, boolean upper) {
    this.axis = axis;
    this.upper = upper;
  }

  public static Face of(int axis, boolean upper) {
    return values()[2 * axis + (upper ? 1 : 0)];
  }

  public int axis() {
    return axis;
  }

  public boolean upper() {
    return upper;
  }

  /** The name in problem files and reports, such as {@code x_min}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The layer of cells that touches this face. */
  public Box cells(Grid grid) {
    return grid.box().layer(axis, upper ? grid.cells(axis) - 1 : 0);
  }
}
