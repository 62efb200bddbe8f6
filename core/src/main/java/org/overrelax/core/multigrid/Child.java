package org.overrelax.core.multigrid;

import java.util.Arrays;
import org.overrelax.core.level.Coefficients;
import org.overrelax.core.level.IntList;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Shape;

/** A fine plane that is being coarsened, with each node's parent. */
final class Child {
  final Coefficients coefficients;

  /** As {@link Level#readRuns}. */
  final int[] runs;

  /** A node of the coarse plane, or a negative number for none. At first, a cell's box. */
  int[] parents;

  /** The cells whose parent is not their box. */
  final IntList strays = new IntList();

  private final int[] boxes;

  Child(Shape shape, int[] boxes) {
    this.boxes = boxes;
    coefficients = new Coefficients(shape);
    runs = new int[shape.blocks()];
    parents = boxes.clone();
  }

  void load(Level level, int plane) {
    coefficients.load(level, plane);
    level.readRuns(plane, runs);
    for (int i = 0; i < strays.size(); i++) {
      parents[strays.get(i)] = boxes[strays.get(i)];
    }
    strays.clear();
    if (parents.length < coefficients.nodes()) {
      parents = Arrays.copyOf(parents, 2 * coefficients.nodes() - boxes.length);
    }
  }
}
