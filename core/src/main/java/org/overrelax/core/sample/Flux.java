package org.overrelax.core.sample;

import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/** The flux vector, {@code -k grad u}, from the same face flows that the solver balanced. */
public final class Flux {
  private Flux() {}

  /**
   * One component at the cells' centres. It is zero where u has no value, and across a 2-D grid.
   */
  public static Field along(int axis, Solution solution) {
    if (axis >= solution.job().grid().dimensions()) {
      return new Field.Constant(0);
    }
    return (Box box, double[] into) -> {
      var profile = new Profile(solution, axis, box);
      int next = 0;
      for (int z = box.z(); z < box.end(2); z++) {
        for (int y = box.y(); y < box.end(1); y++) {
          int row = profile.index(box.x(), y, z);
          for (int x = 0; x < box.nx(); x++) {
            into[next++] = profile.flow(row + x);
          }
        }
      }
    };
  }
}
