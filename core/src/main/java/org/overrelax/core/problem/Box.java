package org.overrelax.core.problem;

import java.util.ArrayList;
import java.util.List;

/** A block of cells: its first cell, and its size on each axis. */
public record Box(int x, int y, int z, int nx, int ny, int nz) {
  /** The cells from {@code low} up to, but not including, {@code high}. */
  public static Box between(int[] low, int[] high) {
    return new Box(
        low[0],
        low[1],
        low[2],
        Math.max(0, high[0] - low[0]),
        Math.max(0, high[1] - low[1]),
        Math.max(0, high[2] - low[2]));
  }

  public int start(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public int size(int axis) {
    return axis == 0 ? nx : axis == 1 ? ny : nz;
  }

  /** One past the last cell along an axis. */
  public int end(int axis) {
    return start(axis) + size(axis);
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
    return slab(axis, cell, 1);
  }

  /** This box, with another range of cells along an axis. */
  public Box slab(int axis, int first, int count) {
    return switch (axis) {
      case 0 -> new Box(first, y, z, count, ny, nz);
      case 1 -> new Box(x, first, z, nx, count, nz);
      default -> new Box(x, y, first, nx, ny, count);
    };
  }

  /** The cells that lie in both boxes; there may be none. */
  public Box meet(Box other) {
    int[] low = new int[3];
    int[] high = new int[3];
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = Math.max(start(axis), other.start(axis));
      high[axis] = Math.min(end(axis), other.end(axis));
    }
    return between(low, high);
  }

  /** Where a cell lies among this box's values, which must fit an array. */
  public int index(int cellX, int cellY, int cellZ) {
    return cellX - x + nx * (cellY - y + ny * (cellZ - z));
  }

  /** The indices, on the three axes, of the cell at a place among this box's values. */
  public int[] cell(int index) {
    return new int[] {x + index % nx, y + index / nx % ny, z + index / nx / ny};
  }

  /** Boxes of at most so many cells which, one after another, run through this in array order. */
  public List<Box> pieces(int most) {
    if (cellCount() == 0) {
      return List.of();
    }
    int width = Math.min(nx, most);
    int rows = Math.min(ny, most / width);
    return tiles(width, rows, most / width / rows);
  }

  /** This box cut into tiles of a given size, or less at the far ends. */
  public List<Box> tiles(int width, int rows, int layers) {
    var tiles = new ArrayList<Box>();
    for (int k = z; k < end(2); k += layers) {
      for (int j = y; j < end(1); j += rows) {
        for (int i = x; i < end(0); i += width) {
          tiles.add(meet(new Box(i, j, k, width, rows, layers)));
        }
      }
    }
    return tiles;
  }
}
