package org.overrelax.core.multigrid;

import com.google.common.primitives.Doubles;
import java.util.Optional;
import org.overrelax.core.level.Profile;
import org.overrelax.core.level.Shape;

/**
 * Chooses, from the finest level down, how each is halved and how often the next is visited.
 *
 * <p>Constant aggregates make a coarse level about twice too stiff. Usually its correction is
 * scaled up for that. Where many cells merge in one direction only, its links are softened instead.
 * Either may overshoot by almost 2, and past 2 a second visit makes the cycle indefinite. So below
 * a level that is visited twice, only one step overshoots until the next such level.
 */
final class Strategy {
  private static final double OVERCORRECTION = 1.9;

  /**
   * Splitting the finest boxes over a mild contrast saves no iterations, and triples their cost.
   */
  private static final double FINEST_LENIENCY_PER_AXIS = 8;

  private static final double COARSE_LENIENCY = 2 / Matcher.QUALITY;
  private static final double LINE_LENIENCY = 300;

  /** Relaxation leaves errors smooth only along links within this factor of the strongest. */
  private static final double ANISOTROPY = 3;

  private Profile.Totals profile;
  private boolean finest = true;
  private boolean softens;

  /** Whether the last halving kept too many nodes, and so the next must do all it can. */
  private boolean stuck;

  private long nodesLastDoubled;
  private boolean doubled;
  private boolean everDoubled;

  /** How often a coarse level is visited, and the scale of its correction. */
  record Correction(int visits, double scale) {}

  /**
   * In an isotropic problem cells are lopsided only where materials meet, and a scale does better.
   */
  Strategy(Profile.Totals finest, boolean isotropic) {
    profile = finest;
    nodesLastDoubled = finest.nodes();
    softens = !isotropic && 3 * finest.lopsided() > finest.nodes();
  }

  /** Empty unless the links north are much the strongest, as in the flat cells of an aquifer. */
  Optional<Halving> byLines(Shape fine) {
    double[] strengths = strengths(fine);
    double strongest = Math.max(strengths[0], strengths[2]);
    boolean regular = profile.irregular() == 0 && fine.wraps() == 0;
    if (!(regular && strongest > 0 && strengths[1] > ANISOTROPY * strongest)) {
      return Optional.empty();
    }
    int[] shifts = shifts(fine, strengths, strongest / ANISOTROPY);
    return Optional.of(
        new Halving(
            fine,
            shifts[0],
            0,
            shifts[2],
            /* forced= */ false,
            /* lines= */ true,
            /* soft= */ false,
            LINE_LENIENCY));
  }

  Halving byPoints(Shape fine) {
    double[] strengths = strengths(fine);
    int[] shifts = shifts(fine, strengths, stuck ? 0 : Doubles.max(strengths) / ANISOTROPY);
    boolean forced = stuck && fine.cells() == 1;
    boolean soft = softens && (doubled || !everDoubled);
    double leniency =
        finest ? FINEST_LENIENCY_PER_AXIS * (fine.rows() > 1 ? 3 : 2) : COARSE_LENIENCY;
    return new Halving(
        fine, shifts[0], shifts[1], shifts[2], forced, /* lines= */ false, soft, leniency);
  }

  /** The votes, made up for the cells at the far side, which have no link onward. */
  private double[] strengths(Shape fine) {
    double[] strengths = new double[3];
    for (int direction = 0; direction < 3; direction++) {
      int size = fine.size(direction);
      strengths[direction] = size == 1 ? 0 : profile.votes().get(direction) * size / (size - 1);
    }
    return strengths;
  }

  private static int[] shifts(Shape fine, double[] strengths, double least) {
    int[] shifts = new int[3];
    for (int direction = 0; direction < 3; direction++) {
      shifts[direction] = strengths[direction] < least || fine.size(direction) == 1 ? 0 : 1;
    }
    return shifts;
  }

  /** Moves on to the level that has just been made. */
  Correction descend(Coarsening next) {
    long nodes = next.profile().nodes();
    // Lines deal with the strong direction, and leave the other two to merge.
    softens &= !(finest && next.halving().lines());
    // A second visit is affordable only after a threefold fall.
    doubled = 3 * nodes <= nodesLastDoubled;
    everDoubled |= doubled;
    nodesLastDoubled = doubled ? nodes : nodesLastDoubled;
    stuck = 3 * nodes > 2 * profile.nodes();
    finest = false;
    profile = next.profile();
    return new Correction(doubled ? 2 : 1, doubled && !softens ? OVERCORRECTION : 1);
  }
}
