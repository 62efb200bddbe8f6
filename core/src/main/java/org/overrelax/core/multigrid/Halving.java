package org.overrelax.core.multigrid;

import org.overrelax.core.level.Shape;

/**
 * Which directions are halved from a level to the next, as shifts of 0 or 1. The fine cells that
 * share a coarse one are its box.
 *
 * @param forced whether all that is connected within a box merges, however weakly
 * @param lines whether the fine level is relaxed by lines that run north, so that its rows are kept
 * @param soft whether the coarse links allow for the aggregates' {@link Interiors}
 * @param leniency a link is strong if so many of it exceed its box's largest diagonal
 */
record Halving(
    Shape fine,
    int along,
    int across,
    int cut,
    boolean forced,
    boolean lines,
    boolean soft,
    double leniency) {
  /** The coarse cell of each fine one, both by element. */
  int[] boxes() {
    Shape coarse = coarse();
    int[] boxes = new int[fine.elements()];
    for (int row = 0; row < fine.rows(); row++) {
      for (int x = 0; x < fine.width(); x++) {
        boxes[fine.element(x, row)] = coarse.element(x >> along, row >> across);
      }
    }
    return boxes;
  }

  Shape coarse() {
    return new Shape(
        (fine.width() + along) >> along,
        (fine.rows() + across) >> across,
        (fine.planes() + cut) >> cut,
        fine.wraps());
  }

  int coarsePlanes() {
    return (fine.planes() + cut) >> cut;
  }

  /** The coarse plane that holds a fine one. Either may lie past the end of a periodic grid. */
  int parent(int plane) {
    int turns = Math.floorDiv(plane, fine.planes());
    return turns * coarsePlanes() + ((plane - turns * fine.planes()) >> cut);
  }

  int firstChild(int coarsePlane) {
    int turns = Math.floorDiv(coarsePlane, coarsePlanes());
    return turns * fine.planes() + ((coarsePlane - turns * coarsePlanes()) << cut);
  }

  /** How many fine planes a coarse one holds. */
  int children(int coarsePlane) {
    return firstChild(coarsePlane + 1) - firstChild(coarsePlane);
  }
}
