package org.overrelax.core.problem;

import java.util.ArrayList;
import java.util.List;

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

  /** Boxes of at most so many cells which, one after another, run through this in array order. */
  public List<Box> pieces(int most) {
    int width = Math.min(nx, most);
    int rows = Math.min(ny, most / width);
    int layers = Math.min(nz, most / width / rows);
    var pieces = new ArrayList<Box>();
    for (int k = 0; k < nz; k += layers) {
      for (int j = 0; j < ny; j += rows) {
        for (int i = 0; i < nx; i += width) {
          pieces.add(
              new Box(
                  x + i,
                  y + j,
                  z + k,
                  Math.min(width, nx - i),
                  Math.min(rows, ny - j),
                  Math.min(layers, nz - k)));
        }
      }
    }
    return pieces;
  }
}
