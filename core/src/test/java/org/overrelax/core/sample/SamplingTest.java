package org.overrelax.core.sample;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.toml.Desk;

class SamplingTest extends Desk {
  /** Resistances of 1, 2 and 0.5 in series carry a flow of 2. */
  private static final String WALL =
      """
      grid.spacing = [[0.5, 1.5, 1, 1], [1, 1]]
      equation.k = "if(x < 2, 1, 4)"
      boundary = { x_min = { transfer = 1, ambient = 7 }, x_max = { value = 0 } }
      """;

  @Test
  void probesAreExactOnSurfacesAndWhereMaterialsMeet() {
    with(
        WALL,
        solution -> {
          assertEquals(5, at(solution, 0, 0), 1e-9);
          assertEquals(3.2, at(solution, 0.9, 1.3), 1e-9);
          assertEquals(1, at(solution, 2, 1), 1e-9);
          assertEquals(0, at(solution, 4, 2));
        });
  }

  @Test
  void probesReproduceALinearFieldInThreeDimensions() {
    with(
        """
        grid = { cells = [4, 3, 5], growth = 1.3 }
        boundary.default.value = "x + 2 * y - 3 * z"
        """,
        solution -> {
          assertEquals(-10, at(solution, 1, 2, 5), 1e-9);
          assertEquals(0.1, at(solution, 0, 0.2, 0.1), 1e-9);
        });
  }

  @Test
  void aProbeTakesAConductorsValueOnItsFaceAndNoneInDeadCells() {
    with(
        """
        grid.cells = [6, 2]
        equation.k = "y < 1"
        boundary.x_max.value = 0
        regions.plate = { box = { x = [0, 2], y = [0, 1] }, value = 8 }
        """,
        solution -> {
          assertEquals(8, at(solution, 2, 0.5));
          assertEquals(7.5, at(solution, 2.25, 1), 1e-9);
          assertEquals(Double.NaN, at(solution, 4, 1.5));
        });
  }

  @Test
  void theFluxIsContinuousAcrossMaterials() {
    with(WALL, solution -> assertFlux(2, 0, solution));
    with(WALL, solution -> assertFlux(0, 1, solution));
  }

  @Test
  void theFluxCrossesAPeriodicSide() {
    with(
        """
        grid.cells = [4, 1]
        equation.fixed = "if(x == 1.5, 3, if(x == 2.5, 0, nan))"
        boundary.x = "periodic"
        """,
        solution ->
            assertArrayEquals(
                new double[] {-1, 1, 1, -1},
                Flux.along(0, solution).values(solution.job().grid().box()),
                1e-9));
  }

  private void with(String toml, Consumer<Specimen> check) {
    Problem problem = read(toml).problem();
    try (Result result = solve(problem)) {
      check.accept(Specimen.of(result, problem));
    }
  }

  private static double at(Specimen solution, double... point) {
    return Probe.at(solution, ImmutableDoubleArray.copyOf(point));
  }

  private static void assertFlux(double wanted, int axis, Specimen solution) {
    Arrays.stream(Flux.along(axis, solution).values(solution.job().grid().box()))
        .forEach(flux -> assertEquals(wanted, flux, 1e-9));
  }
}
