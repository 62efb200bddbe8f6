package org.overrelax.core.write;

import java.util.Optional;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.sample.Specimen;

/**
 * All that a file may show of a result.
 *
 * @param materials empty if the problem is not at hand
 * @param yDown whether pictures have y = 0 at the top
 */
public record Subject(
    Grid grid, Field u, Outcome outcome, Optional<Specimen> materials, boolean yDown) {
  public static Subject of(Result result, Problem problem, boolean yDown) {
    return new Subject(
        problem.grid(),
        result.solution(),
        result.outcome(),
        Optional.of(Specimen.of(result, problem)),
        yDown);
  }

  public static Subject of(Result result) {
    return new Subject(
        result.job().grid(), result.solution(), result.outcome(), Specimen.of(result), false);
  }
}
