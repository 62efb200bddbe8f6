package org.overrelax.core.multigrid;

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

  private Profile.Totals profile;
  private boolean finest = true;
  private boolean softens;

  /** Whether the last halving kept too many nodes, and so the next must do all it can. */
  private boolean stuck;

  private long nodesLastDoubled;
  private boolean doubled;
  private boolean everDoubled;

  /**
   * In an isotropic problem cells are lopsided only where materials meet, and a scale does better.
   */
  Strategy(Profile.Totals finest, boolean isotropic) {
    profile = finest;
    nodesLastDoubled = finest.nodes();
    softens = !isotropic && 3 * finest.lopsided() > finest.nodes();
  }

  Optional<Halving> byLines(Shape fine) {
    return Halving.forLines(fine, profile);
  }

  Halving byPoints(Shape fine) {
    return Halving.forPoints(fine, profile, finest, stuck, softens && (doubled || !everDoubled));
  }

  /** Moves on to the level that has just been made. */
  void descend(Coarsening next) {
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
  }

  int visits() {
    return doubled ? 2 : 1;
  }

  /** Of this level's correction to the one above. */
  double scale() {
    return doubled && !softens ? OVERCORRECTION : 1;
  }
}
