package org.overrelax.core.region;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.toml.Desk;

class RegionsTest extends Desk {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          box = { x = [0.15, 0.35], z = [-inf, 0.2] }                                | 60
          ball = { centre = [0.55, 0.55, 0.55], radius = 0.2 }                       | 33
          cylinder = { from = [0.55, 0.55, 0.05], to = [0.55, 0.55, 0.35], radius = 0.1 } | 20
          point = [1, 0, 0.5]                                                        | 1
          where = "x < y and z > 0.9"                                                | 45
          """)
  void aShapeHoldsTheCentresInItAndOnIt(String shape, long cells) {
    var file = read("grid = { cells = [10, 10, 10], size = 1 }\nregions.r." + shape);
    assertEquals(Map.of("r", cells), file.atlas().cells());
  }

  @Test
  void laterRegionsLieOnTopAndKeepWhatTheyDoNotSet() {
    file("labels.csv", "5,5,5,8\n");
    var file =
        read(
            """
            regions.under = { box = { x = [1, 4] }, k = "x" }
            regions.over = { box = { x = [2, 3] }, f = 7 }
            regions.drawn = { image = { file = "labels.csv", label = 8 }, k = [2, 3] }
            """);
    Problem problem = file.problem();
    assertArrayEquals(
        new double[] {1, 1.5, 2.5, 3}, problem.k().get(1).values(problem.grid().box()));
    assertArrayEquals(new double[] {0, 0, 7, 0}, problem.f().values(problem.grid().box()));
    assertEquals(Map.of("under", 1L, "over", 1L, "drawn", 1L), file.atlas().cells());
  }

  @Test
  void aSourceDeliversItsTotalThoughSomeOfItsCellsAreDead() {
    Outcome outcome =
        outcome(
            """
            grid = { cells = [12, 9], growth = [1.2, 1], axisymmetric = true }
            equation = { k = "y < 7", fixed = "if(y < 1, 0, nan)" }
            regions.well = { box = { r = [0, 4] }, source = -3 }
            """);
    assertEquals(-3, outcome.budget().sources(), 1e-12);
    assertEquals(3, outcome.budget().fixedCells(), 1e-8);
    assertEquals(0, outcome.budget().imbalance(), 1e-8);
  }

  @Test
  void aConductorHoldsItsValueUpToItsFaces() {
    Outcome outcome =
        outcome(
            """
            grid.cells = [10, 1]
            boundary.x_max = { value = 0 }
            regions.plate = { box = { x = [0, 2] }, value = 4 }
            """);
    assertEquals(0.5, outcome.flux().get("plate"), 1e-10);
    assertEquals(-0.5, outcome.flux().get("x_max"), 1e-10);
  }

  @Test
  void refusesASourceThatCouldDoNothing() {
    String well = "grid.cells = [4, 4]\nregions.well = { point = [1, 1], source = 1 }\n";
    assertRefused(() -> outcome(well + "regions.all.where = \"1\""), "later regions cover");
    assertRefused(() -> outcome(well + "equation.fixed = 0"), "none can take its source");
  }

  private Outcome outcome(String toml) {
    try (Result result = solve(read(toml).problem())) {
      return result.outcome();
    }
  }
}
