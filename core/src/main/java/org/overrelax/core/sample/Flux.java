package org.overrelax.core.sample;

import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/** A component of the flux vector, {@code -k grad u}, from the face flows that were balanced. */
public final class Flux implements Field {
  private final Profile profile;

  private Flux(Profile profile) {
    this.profile = profile;
  }

  /** At the cells' centres. It is zero where u has no value, and across a 2-D grid. */
  public static Field along(int axis, Solution solution) {
    return axis < solution.job().grid().dimensions()
        ? new Flux(new Profile(solution, axis))
        : new Field.Constant(0);
  }

  @Override
  public synchronized void read(Box box, double[] into) {
    profile.moveTo(box);
    for (int z = box.z(); z < box.end(2); z++) {
      for (int y = box.y(); y < box.end(1); y++) {
        profile.flows(profile.index(box.x(), y, z), into, box.index(box.x(), y, z), box.nx());
      }
    }
  }
}
