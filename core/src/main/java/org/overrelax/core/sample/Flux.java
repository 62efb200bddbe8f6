package org.overrelax.core.sample;

import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/** A component of the flux vector, {@code -k grad u}, from the face flows that were balanced. */
public final class Flux implements Field {
  private final Chains chains;

  private Flux(Chains chains) {
    this.chains = chains;
  }

  /** At the cells' centres. It is zero where u has no value, and across a 2-D grid. */
  public static Field along(int axis, Specimen specimen) {
    return axis < specimen.job().grid().dimensions()
        ? new Flux(new Chains(specimen, axis))
        : Field.Constant.ZERO;
  }

  @Override
  public synchronized void read(Box box, double[] into) {
    chains.moveTo(box);
    for (int z = box.z(); z < box.end(2); z++) {
      for (int y = box.y(); y < box.end(1); y++) {
        chains.flows(chains.index(box.x(), y, z), into, box.index(box.x(), y, z), box.nx());
      }
    }
  }
}
