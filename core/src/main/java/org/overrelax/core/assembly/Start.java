package org.overrelax.core.assembly;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.overrelax.core.assembly.Unanchored.Run;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.job.Supply;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.level.Sheet;

/**
 * The first iterate. Without a guess, multigrid starts from the offset and plain SOR from u = 0.
 */
final class Start {
  private final InputPlanes inputs;
  private final Overview overview;
  private final Unanchored unanchored;
  private final Job job;
  private final boolean fromZero;
  private final boolean fromGuess;

  /** Dead ends take their side's value, so a medium with no path is solved before it iterates. */
  private final boolean fromSides;

  Start(InputPlanes inputs, Overview overview, Unanchored unanchored) {
    this.inputs = inputs;
    this.overview = overview;
    this.unanchored = unanchored;
    job = inputs.geometry.job;
    fromZero = job.options().method() == Method.SOR;
    // A solution of zero has no scale, so from any guess no tolerance could be met.
    fromGuess = job.hasGuess() && !(job.options().tolerance() > 0 && solutionIsZero());
    fromSides = unanchored.spanningCells == 0 && !fromZero && !fromGuess;
  }

  private boolean solutionIsZero() {
    Supply f = job.supply(Quantity.F);
    return !f.varies()
        && f.constant() == 0
        && overview.leastFixed() >= 0
        && overview.mostFixed() <= 0
        && job.walls().stream()
            .flatMapToDouble(
                wall -> DoubleStream.concat(wall.ambient().stream(), wall.flux().stream()))
            .allMatch(value -> value == 0);
  }

  /** Whether x is 0 in every cell. */
  boolean isOffset() {
    return !fromGuess && !fromSides && !(fromZero && overview.offset() != 0);
  }

  /** Puts a plane's x into {@code elements}, by way of {@code cells}. */
  void fill(int plane, Sheet operator, double[] cells, double[] elements) {
    Arrays.fill(cells, fromGuess ? job.supply(Quantity.GUESS).constant() : Double.NaN);
    if (fromGuess) {
      inputs.load(Quantity.GUESS, plane, cells);
      centre(plane, cells);
    } else if (fromSides) {
      for (Run run : unanchored.deadEnds.get(plane)) {
        double value = job.wall(inputs.geometry.face((int) run.region())).ambient().get(0);
        Arrays.fill(cells, run.from(), run.to(), value);
      }
    }
    inputs.geometry.shape.toElements(cells, elements);
    double unguessed = fromZero ? 0 : overview.offset();
    for (int element = 0; element < elements.length; element++) {
      double u = Double.isNaN(elements[element]) ? unguessed : elements[element];
      elements[element] = operator.anchor[element] == Stencil.INACTIVE ? 0 : u - overview.offset();
    }
  }

  /**
   * A floating region keeps its guess's level, and drifts by as much as that varies. Beside another
   * region this would pass for range in the tolerance, so there the guess is passed over.
   */
  private void centre(int plane, double[] guess) {
    for (Run run : unanchored.floating.get(plane)) {
      double mean = unanchored.meanGuess(run.region());
      for (int cell = run.from(); cell < run.to(); cell++) {
        boolean used = unanchored.floatsWhole() && !Double.isNaN(guess[cell]);
        guess[cell] = (used ? guess[cell] - mean : 0) + overview.offset();
      }
    }
  }
}
