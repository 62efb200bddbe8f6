package org.overrelax.core.level;

import java.util.ArrayList;
import java.util.List;

/** One red-black SOR sweep on A u = b, as stages. */
public final class Sweep {
  private Sweep() {}

  public static List<Stage> forward(Level level, Values u, Values b, double omega) {
    return stages(level, false, u, b, omega);
  }

  /** The mirror image of the forward sweep, which keeps a cycle symmetric. */
  public static List<Stage> backward(Level level, Values u, Values b, double omega) {
    return stages(level, true, u, b, omega).reversed();
  }

  /** A zebra sweep, which relaxes whole lines that run north. Reversed, it is its mirror image. */
  public static List<Stage> byLines(Level level, Values u, Values b) {
    return List.of(Stage.relaxLines(level, 0, u, b), Stage.relaxLines(level, 1, u, b));
  }

  private static List<Stage> stages(
      Level level, boolean reversed, Values u, Values b, double omega) {
    var stages = new ArrayList<Stage>();
    for (int phase = 0; phase < level.shape.phases(); phase++) {
      stages.add(Stage.relax(level, phase, reversed, u, b, omega));
    }
    return stages;
  }
}
