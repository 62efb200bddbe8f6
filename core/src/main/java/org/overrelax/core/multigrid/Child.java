package org.overrelax.core.multigrid;

import java.util.Arrays;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Packer;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Sheet;

/** A fine plane, unpacked for coarsening, with each node's diagonal and parent. */
final class Child {
  final Sheet sheet;
  final double[] down;
  double[] diagonals = {};

  /** A node of the coarse plane, or a negative number for none. */
  int[] parents = {};

  /** The first extra node at home in each cell, or 0. */
  private final int[] firstExtras;

  private final Shape shape;

  Child(Shape shape) {
    this.shape = shape;
    sheet = new Sheet(shape);
    down = new double[shape.elements()];
    firstExtras = new int[shape.elements()];
  }

  void load(Level level, int plane, Packer packer) {
    for (int extra = 0; extra < sheet.homes.size(); extra++) {
      firstExtras[sheet.homes.get(extra)] = 0;
    }
    packer.unpack(level.plane(plane - 1), Stencil.UP, down);
    packer.unpack(level.plane(plane), sheet);
    if (diagonals.length < sheet.nodes()) {
      diagonals = new double[sheet.anchor.length];
      parents = new int[sheet.anchor.length];
    }
    Arrays.fill(parents, -1);
    for (int node = sheet.nodes() - 1; node >= shape.elements(); node--) {
      firstExtras[sheet.home(node)] = node;
      diagonals[node] = sheet.anchor[node];
    }
    for (int row = 0; row < shape.rows(); row++) {
      int even = shape.start(0, row);
      int odd = shape.start(1, row);
      // The first row's southern links are the last row's northern ones: none.
      int south = row == 0 ? shape.rows() - 1 : row - 1;
      addGridLinks(even, shape.start(0, south));
      addGridLinks(odd, shape.start(1, south));
      add(sheet.east, odd, even + 1, shape.halfRow() - 1);
      add(sheet.east, even, odd, shape.halfRow());
    }
    for (int node : sheet.irregularNodes()) {
      for (int link = sheet.firstLink(node); link >= 0; link = sheet.nextLink(link)) {
        diagonals[node] += sheet.conductance(link);
      }
    }
  }

  private void addGridLinks(int first, int south) {
    double[] anchor = sheet.anchor;
    double[] east = sheet.east;
    double[] north = sheet.north;
    double[] up = sheet.up;
    double[] sums = diagonals;
    for (int i = 0, count = shape.halfRow(); i < count; i++) {
      sums[first + i] =
          anchor[first + i]
              + east[first + i]
              + (north[first + i] + north[south + i])
              + (up[first + i] + down[first + i]);
    }
  }

  private void add(double[] links, int from, int to, int count) {
    double[] sums = diagonals;
    for (int i = 0; i < count; i++) {
      sums[to + i] += links[from + i];
    }
  }

  /** Relaxation alone deals with a node that is tied to a given value this firmly. */
  boolean isLeftOut(int node) {
    return 2 * sheet.anchor[node] >= diagonals[node];
  }

  /** The next node in the same cell, or 0. */
  int nextAtHome(int node) {
    if (node < firstExtras.length) {
      return firstExtras[node];
    }
    return node + 1 < sheet.nodes() && sheet.home(node + 1) == sheet.home(node) ? node + 1 : 0;
  }
}
