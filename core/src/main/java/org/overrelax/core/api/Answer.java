package org.overrelax.core.api;

import java.util.Objects;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;

/** A solved {@link Model}. It lives on the heap, and needs no closing. */
public final class Answer {
  private final Box cells;
  private final double[] u;
  private final Outcome outcome;

  Answer(Box cells, double[] u, Outcome outcome) {
    this.cells = cells;
    this.u = u;
    this.outcome = outcome;
  }

  /** If not, the values are the last iterate, and {@link #outcome} says why it stopped. */
  public boolean converged() {
    return outcome.status() == Status.CONVERGED;
  }

  /** The value in every cell, x fastest; NaN where there is none. The array is not a copy. */
  public double[] u() {
    return u;
  }

  /** The value in a cell of a 2-D model. */
  public double at(int x, int y) {
    return at(x, y, 0);
  }

  public double at(int x, int y, int z) {
    return u[
        cells.index(
            Objects.checkIndex(x, cells.nx()),
            Objects.checkIndex(y, cells.ny()),
            Objects.checkIndex(z, cells.nz()))];
  }

  /** The total flow into the domain through a side. */
  public double flux(Face face) {
    return outcome.flux().getOrDefault(face.key(), 0.0);
  }

  /** The status, iterations, estimated error, budget and history. */
  public Outcome outcome() {
    return outcome;
  }
}
