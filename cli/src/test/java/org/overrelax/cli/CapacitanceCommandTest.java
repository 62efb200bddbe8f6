package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CapacitanceCommandTest extends Terminal {
  /** Ground, a gap of 2 with permittivity 4, a plate, a gap of 5, and another plate. */
  private static final String PLATES =
      """
      grid.cells = [10, 3]
      equation = { k = "if(x < 2, 4, 1)", f = 9 }
      boundary.x_min.value = 7
      regions.near = { box = { x = [2, 3] }, value = 5 }
      regions.far = { box = { x = [8, 10] }, value = 5 }
      """;

  @Test
  void givesTheMatrixWhateverTheFilesVoltagesAndCharges() {
    Run run = capacitance(PLATES, "--json").ends(Exit.OK);
    assertEquals("far", run.text("conductors.1"));
    assertEquals(6.6, run.number("matrix_over_epsilon0.0.0"), 1e-7);
    assertEquals(-0.6, run.number("matrix_over_epsilon0.0.1"), 1e-7);
    assertEquals(0.6, run.number("matrix_over_epsilon0.1.1"), 1e-7);
    assertEquals(6.6 / 2.1, run.number("effective_permittivity.0"), 1e-7);
    assertEquals(376.730313 / Math.sqrt(6.6 * 2.1), run.number("impedance.0"), 1e-5);
    assertEquals(run.out(), capacitance(PLATES, "--json --solvers 2").out());
    capacitance(PLATES, "").ends(Exit.OK, "pF/m", "58.4376");
  }

  @Test
  void aBodyScalesWithTheUnitOfLength() {
    Run run = capacitance(PLATES.replace("[10, 3]", "[10, 3, 2]"), "--json --unit mm");
    assertEquals("F", run.text("unit"));
    assertEquals(1.2e-3 * 8.8541878e-12, run.number("matrix.1.1"), 1e-20);
    assertFalse(run.out().contains("impedance"));
  }

  @Test
  void coaxialCylindersMatchTheirFormula() {
    String toml =
        """
        grid = { cells = [200, 2], size = [2, 1], axisymmetric = true }
        boundary.x_max.value = 0
        regions.core = { box = { r = [0, 1] }, value = 1 }
        """;
    assertEquals(
        2 * Math.PI / Math.log(2),
        capacitance(toml, "--json").number("matrix_over_epsilon0.0.0"),
        1e-3);
  }

  @Test
  void givesNoFigureFromASolveThatStoppedShort() {
    String options = "--method sor --max-iterations 1 ";
    assertTrue(
        capacitance(PLATES, options + "--json")
            .ends(Exit.STOPPED_SHORT)
            .at("matrix.0.0")
            .isJsonNull());
    assertFalse(
        capacitance(PLATES, options)
            .ends(Exit.STOPPED_SHORT, "NOT CONVERGED")
            .out()
            .contains("pF"));
  }

  @Test
  void refusesAProblemThatHasNoCapacitance() {
    String lone = "grid.cells = [5, 5]\nregions.a = { point = [2, 2], value = 1 }\n";
    capacitance("grid.cells = [5, 5]", "").ends(Exit.BAD_INPUT, "no conductor");
    capacitance(lone, "").ends(Exit.BAD_INPUT, "without a ground");
    capacitance(lone + "equation.c = 1", "").ends(Exit.BAD_INPUT, "c = 0");
  }

  @Test
  void refusesAShortCircuit() {
    capacitance(PLATES.replace("[8, 10]", "[3, 10]"), "")
        .ends(Exit.BAD_INPUT, "'near' touches 'far'");
    capacitance(PLATES + "boundary.y_max.value = 0", "")
        .ends(Exit.BAD_INPUT, "'near' touches y_max");
    String ring = PLATES.replace("x_min.value = 7", "x = \"periodic\"").replace("[2, 3]", "[0, 3]");
    capacitance(ring, "").ends(Exit.BAD_INPUT, "touches");
  }

  private Run capacitance(String toml, String options) {
    return sor("capacitance", file("problem.toml", toml), options);
  }
}
