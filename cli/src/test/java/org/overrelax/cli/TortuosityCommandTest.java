package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TortuosityCommandTest extends Terminal {
  @Test
  void withNoPathTheConductivityIsExactlyZeroAtOnce() {
    Path wall = array("wall.npy", (x, _, _) -> x == 7 ? 0 : 1, 20, 20, 20);
    Path corners = array("corners.npy", (x, y, _) -> (x + y) % 2, 9, 9);
    for (Path image : List.of(wall, corners)) {
      Run run = sor("tortuosity", image, "--label 1 --axis x --json").ends(Exit.OK);
      assertEquals(0, run.number("axes.x.effective_conductivity"));
      assertEquals(0, run.number("axes.x.connected_porosity"));
      assertEquals(0, run.number("axes.x.iterations"), 1);
      assertTrue(run.at("axes.x.tortuosity").isJsonNull());
      sor("tortuosity", image, "--label 1").ends(Exit.OK, "no path");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"40 40 40", "2 2 2", "1 5 7", "97 101 3", "1 1009"})
  void openSpaceHasTortuosityOneAtAnySize(String cells) {
    int[] sizes = Splitter.on(' ').splitToStream(cells).mapToInt(Integer::parseInt).toArray();
    Run run =
        sor("tortuosity", array("a.npy", (_, _, _) -> 1, sizes), "--label 1 --json").ends(Exit.OK);
    for (String axis : List.of("x", "y", "z").subList(0, sizes.length)) {
      assertEquals(1, run.number("axes." + axis + ".tortuosity"), 1e-8);
      assertTrue(run.number("axes." + axis + ".iterations") <= 14, run::out);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 255})
  void aSealedPocketCountsInThePorosityButCarriesNothing(int label) {
    Run run =
        sor(
                "tortuosity",
                channel(label, 2),
                "--axis x --json --label",
                label,
                "--out",
                folder.resolve("u.npy"))
            .ends(Exit.OK);
    assertEquals(0.24, run.number("porosity"), 1e-15);
    assertEquals(0.2, run.number("axes.x.effective_conductivity"), 1e-8);
    assertEquals(1.2, run.number("axes.x.tortuosity"), 1e-8);
    assertEquals(5, run.number("axes.x.formation_factor"), 1e-8);
    assertEquals(0.2, run.number("axes.x.connected_porosity"));
    assertEquals(4, run.number("axes.x.sealed_cells"));
    assertEquals(Double.NaN, u()[66]);
    Run small = sor("tortuosity", channel(label, 1), "--json --label", label);
    assertEquals(1.05, small.number("axes.x.tortuosity"), 1e-8);
  }

  @Test
  void aNearlyInsulatingLayerKeepsEveryDigit() {
    Run run = sor("tortuosity", layers(), "--label 0 --phase 1=1e-9 --json").ends(Exit.OK);
    assertEquals(10 / (9 + 1e9), run.number("axes.x.effective_conductivity"), 1e-15);
    assertEquals(0.9000000001, run.number("axes.y.effective_conductivity"), 1e-12);
    assertTrue(run.at("axes.x.formation_factor").isJsonNull());
  }

  @Test
  void anImpossibleToleranceStallsPromptlyAndGivesNoFigure() {
    String options = "--label 0 --phase 1=1e-9 --axis x --tolerance 1e-18";
    Run run = sor("tortuosity", layers(), options, "--json").ends(Exit.STOPPED_SHORT);
    assertEquals("stalled", run.text("status"));
    assertTrue(run.number("axes.x.iterations") < 100);
    assertTrue(run.at("axes.x.effective_conductivity").isJsonNull());
    sor("tortuosity", layers(), options).ends(Exit.STOPPED_SHORT, "NOT CONVERGED");
  }

  @Test
  void unequalCellsWeighTheTurnsOfAPath() {
    Path step = file("step.csv", "1,1,0\n0,1,1\n");
    // Three lengths of 1/4 along x and one of 4 along y, in a box 3 long and 8 wide.
    Run run = sor("tortuosity", step, "--label 1 --axis x --spacing 1,4 --json");
    assertEquals(3 / (8 * 4.75), run.number("axes.x.effective_conductivity"), 1e-8);
  }

  /** From open pores down to near the threshold of percolation, where the paths are tortuous. */
  @ParameterizedTest
  @ValueSource(doubles = {0.8, 0.55, 0.45, 0.35})
  void stoppingEarlyLeavesTheFiguresRight(double porosity) {
    var random = new Random(5);
    Path image = array("a.npy", (_, _, _) -> random.nextDouble() < porosity ? 1 : 0, 49, 47, 45);
    String options = "--label 1 --axis x --json";
    double exact =
        sor("tortuosity", image, options, "--out", folder.resolve("u.npy"))
            .number("axes.x.tortuosity");
    assertEquals(
        exact, sor("tortuosity", image, options).number("axes.x.tortuosity"), 1e-8 * exact);
  }

  @Test
  void aLongWindingPathKeepsItsDigits() {
    // 200 rows of 300 cells, joined at alternate ends.
    Path image =
        array("a.npy", (x, y, _) -> y % 2 == 0 || x == (y % 4 == 1 ? 299 : 0) ? 1 : 0, 300, 399);
    Run run = sor("tortuosity", image, "--label 1 --axis y --json");
    Run exact =
        sor("tortuosity", image, "--label 1 --axis y --json --out", folder.resolve("u.npy"));
    assertEquals(1, run.number("axes.y.tortuosity") / exact.number("axes.y.tortuosity"), 1e-8);
  }

  @Test
  void aFleetGivesTheSameFigures() {
    Path image = array("a.npy", (x, y, z) -> (x * y + z) % 5, 12, 11, 10);
    assertEquals(
        sor("tortuosity", image, "--label 1..4 --json").ends(Exit.OK).out(),
        sor("tortuosity", image, "--label 1..4 --json --solvers 2").out());
  }

  @Test
  void refusesWhatItCannotMeasure() {
    Path image = channel(255, 2);
    sor("tortuosity", image, "--label 1").ends(Exit.BAD_INPUT, "label 1", "holds 0, 255");
    sor("tortuosity", image).ends(Exit.BAD_INPUT, "--label", "holds 0, 255");
    sor("tortuosity", image, "--label 0 --axis z").ends(Exit.BAD_INPUT, "no z axis");
    sor("tortuosity", image, "--label 0..9 --label 0").ends(Exit.BAD_INPUT, "earlier labels");
    sor("tortuosity", image, "--label 0 --spacing 1,0").ends(Exit.BAD_INPUT, "a spacing");
    sor("tortuosity", image, "--phase 0=-1").ends(Exit.BAD_INPUT, "zero or more");
    sor("tortuosity", image, "--label 0 --out", folder.resolve("u.npy"))
        .ends(Exit.BAD_INPUT, "--axis");
    sor("tortuosity", image, "--label 0 --axis x --out", image).ends(Exit.BAD_INPUT, "an input");
  }

  private Path channel(int label, int pocket) {
    Cells cells =
        (x, y, _) ->
            y == 1 || y == 2 || (Math.min(x, y) >= 6 && Math.max(x, y) < 6 + pocket) ? label : 0;
    return array("channel.npy", cells, 10, 10);
  }

  private Path layers() {
    return array("layers.npy", (x, _, _) -> x == 4 ? 1 : 0, 10, 10);
  }
}
