package org.overrelax.core.multigrid;

import com.google.common.primitives.Doubles;
import java.util.Optional;
import org.overrelax.core.level.Profile;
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
  /**
   * Splitting the finest boxes over a mild contrast saves no iterations, and triples their cost.
   */
  private static final double FINEST_LENIENCY_PER_AXIS = 8;

  private static final double COARSE_LENIENCY = 2 / Matcher.QUALITY;
  private static final double LINE_LENIENCY = 300;

  /** Relaxation leaves errors smooth only along links within this factor of the strongest. */
  private static final double ANISOTROPY = 3;

  /** One that is {@code stuck} halves every direction. */
  static Halving forPoints(
      Shape fine, Profile.Totals profile, boolean finest, boolean stuck, boolean soft) {
    double[] strengths = strengths(fine, profile);
    double least = stuck ? 0 : Doubles.max(strengths) / ANISOTROPY;
    return new Halving(
        fine,
        shift(fine, strengths, 0, least),
        shift(fine, strengths, 1, least),
        shift(fine, strengths, 2, least),
        stuck && fine.cells() == 1,
        false,
        soft,
        finest ? FINEST_LENIENCY_PER_AXIS * (fine.rows() > 1 ? 3 : 2) : COARSE_LENIENCY);
  }

  /** Empty unless the links north are much the strongest, as in the flat cells of an aquifer. */
  static Optional<Halving> forLines(Shape fine, Profile.Totals profile) {
    double[] strengths = strengths(fine, profile);
    double strongest = Math.max(strengths[0], strengths[2]);
    double least = strongest / ANISOTROPY;
    boolean regular = profile.irregular() == 0 && fine.wraps() == 0;
    return regular && strongest > 0 && strengths[1] > ANISOTROPY * strongest
        ? Optional.of(
            new Halving(
                fine,
                shift(fine, strengths, 0, least),
                0,
                shift(fine, strengths, 2, least),
                false,
                true,
                false,
                LINE_LENIENCY))
        : Optional.empty();
  }

  private static double[] strengths(Shape fine, Profile.Totals profile) {
    double[] strengths = new double[3];
    for (int direction = 0; direction < 3; direction++) {
      int size = fine.size(direction);
      strengths[direction] = size == 1 ? 0 : profile.votes().get(direction) * size / (size - 1);
    }
    return strengths;
  }

  private static int shift(Shape fine, double[] strengths, int direction, double least) {
    return strengths[direction] >= least && fine.size(direction) > 1 ? 1 : 0;
  }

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
