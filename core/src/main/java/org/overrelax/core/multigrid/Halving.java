package org.overrelax.core.multigrid;

import org.overrelax.core.level.Profile;
import org.overrelax.core.level.Shape;

/**
 * Which directions are halved from a level to the next, as shifts of 0 or 1. The fine cells that
 * share a coarse one are its box.
 *
 * @param forced whether all that is connected within a box merges, however weakly
 */
record Halving(Shape fine, int along, int across, int cut, boolean forced) {
  /** Relaxation leaves errors smooth only along links within this factor of the strongest. */
  private static final double ANISOTROPY = 3;

  /** Takes whether the last halving kept too many nodes, and so this one must do all it can. */
  static Halving of(Shape fine, Profile.Totals profile, boolean stuck) {
    double[] means = new double[3];
    double strongest = 0;
    for (int direction = 0; direction < 3; direction++) {
      int size = fine.size(direction);
      means[direction] = size == 1 ? 0 : profile.conductance(direction) * size / (size - 1);
      strongest = Math.max(strongest, means[direction]);
    }
    int[] shifts = new int[3];
    for (int direction = 0; direction < 3; direction++) {
      boolean strong = stuck || ANISOTROPY * means[direction] >= strongest;
      shifts[direction] = strong && fine.size(direction) > 1 ? 1 : 0;
    }
    return new Halving(fine, shifts[0], shifts[1], shifts[2], stuck && fine.cells() == 1);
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
