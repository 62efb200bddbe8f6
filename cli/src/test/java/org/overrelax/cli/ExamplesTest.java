package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The problems in examples/, against their published values. */
class ExamplesTest extends Terminal {
  @Test
  void nafemsT4() {
    assertEquals(18.253757, example("solve", "nafems-t4").number("probes.E"), 1e-3);
  }

  @Test
  void iso10211Case2() {
    Run run = example("solve", "iso-10211-case-2");
    assertEquals(9.5, run.number("flux.y_min"), 0.1);
    assertEquals(7.1, run.number("probes.A"), 0.1);
    assertEquals(0.8, run.number("probes.B"), 0.1);
    assertEquals(16.8, run.number("probes.H"), 0.1);
    assertEquals(18.3, run.number("probes.I"), 0.1);
  }

  @Test
  void squareInclusions() {
    assertEquals(1.543622, example("solve", "square-inclusions").number("flux.x_min"), 1e-6);
  }

  @Test
  void squareCoaxialLine() {
    Run run = example("capacitance", "square-coax");
    assertEquals(10.22104, run.number("matrix_over_epsilon0.0.0"), 1e-5);
    assertEquals(376.730313 / 10.22104, run.number("impedance.0"), 1e-4);
  }

  @Test
  void squareCoaxialLineWithItsValueAtCellCentres() {
    Run run =
        solve(
            """
            grid = { cells = [128, 128], size = 1 }
            equation.fixed = "if(max(abs(x - 0.5), abs(y - 0.5)) < 0.25, 1, nan)"
            boundary.default.value = 0
            """);
    assertEquals(10.00096, run.number("budget.fixed_cells"), 1e-5);
  }

  @Test
  void thiemWell() {
    Run run = example("solve", "thiem-well");
    assertEquals(-0.366468, run.number("probes.observation"), 1e-5);
    assertEquals(-0.001, run.number("flux.well"), 1e-15);
    assertEquals(0.001, run.number("flux.x_max"), 1e-9);
  }

  @Test
  void electrodesBalanceTheirCharges() {
    Run run = example("solve", "electrodes");
    assertEquals(0, run.number("budget.imbalance") / run.number("flux.a"), 1e-6);
  }

  /** The value comes from SciPy's solution of the same equations. */
  @Test
  void spheres() {
    Run run = sor("tortuosity", Path.of("../examples/spheres.tif"), "--label 0 --axis z --json");
    assertEquals(1.914790448, run.number("axes.z.tortuosity"), 1e-8);
  }

  private static Run example(String command, String name) {
    return sor(command, Path.of("../examples", name + ".toml"), "--json").ends(Exit.OK);
  }
}
