package org.overrelax.core.problem;

/** A block of cells: its first cell, and its size on each axis. */
public record Box(int x, int y, int z, int nx, int ny, int nz) {
  public int start(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public int size(int axis) {
    return axis == 0 ? nx : axis == 1 ? ny : nz;
  }

  /** How far apart neighbours along an axis lie when the box is in array order. */
  public long stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? nx : (long) nx * ny;
  }

  public long cellCount() {
    return Math.multiplyExact((long) nx * ny, nz);
  }

  /** This box, cut down to one cell's thickness along an axis. */
  public Box layer(int axis, int cell) {
    return switch (axis) {
      case 0 -> new Box(cell, y, z, 1, ny, nz);
      case 1 -> new Box(x, cell, z, nx, 1, nz);
      default -> new Box(x, y, cell, nx, ny, 1);
    };
  }
}
