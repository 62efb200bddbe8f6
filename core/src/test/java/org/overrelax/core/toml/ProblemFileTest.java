package org.overrelax.core.toml;

import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overrelax.core.analysis.Inspection;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Home;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;

class ProblemFileTest extends Desk {
  private static final String MAP =
      "ncols 2\nnrows 2\nxllcorner 500\nyllcorner 700\ncellsize 10\nNODATA_value -1\n1 2\n3 -1\n";

  @Test
  void aProbeMayBeNamedFile() {
    assertEquals(1, read("grid.cells = [2, 2]\nprobes.file = [1, 1]").probes().size());
  }

  @Test
  void saysHowToNameAFile() {
    assertRefused(() -> read("grid.cells = [2, 2]\nequation.k = 'K.TSV'"), "{ file =");
    assertRefused(() -> k("{ file = 'data\\k.npy' }"), "write file names with /");
    assertRefused(() -> k("{ file = '~/absent.npy' }"), Home.expand("~/absent.npy") + " cannot");
  }

  @Test
  void defaultsToUnitCellsAndInsulatedSides() {
    Problem problem = read("grid.cells = [3, 2]").problem();
    assertEquals(3, problem.grid().axis(0).length());
    assertEquals(new Field.Constant(1), problem.k().getFirst());
    assertEquals(new Side.Insulated(), problem.side(Face.Y_MAX));
  }

  @Test
  void stretchesAxesByGrowthOrByListedWidths() {
    Grid grown =
        grid("grid = { cells = [3, 2], size = [7, 1], growth = [2, 1], origin = [-1, 0] }");
    assertArrayEquals(new double[] {1, 2, 4}, grown.axis(0).widths().toArray());
    assertEquals(6, grown.axis(0).face(3));
    Grid listed = grid("grid.spacing = [[1, 3], [2, 2, \"1 / 4\"]]");
    assertArrayEquals(new double[] {2, 2, 0.25}, listed.axis(1).widths().toArray());
  }

  @Test
  void aSideBeatsItsAxisWhichBeatsTheDefault() {
    Problem problem =
        read("""
        grid.cells = [2, 2]
        boundary = { default = { value = 1 }, x = { flux = 2 }, x_max = "insulated" }
        """)
            .problem();
    assertEquals(new Side.Flux(new Field.Constant(2)), problem.side(Face.X_MIN));
    assertEquals(new Side.Insulated(), problem.side(Face.X_MAX));
    assertEquals(new Side.Value(new Field.Constant(1)), problem.side(Face.Y_MIN));
  }

  @Test
  void takesASidesFormulaOnTheSurfaceAndItsFileAlongIt() {
    file("side.csv", "7,8\n");
    Problem problem =
        read("""
        grid.cells = [4, 2]
        boundary = { x_max = { value = "10 * x + y" }, x_min = { value = { file = "side.csv" } } }
        """)
            .problem();
    assertArrayEquals(new double[] {40.5, 41.5}, values(problem, Face.X_MAX));
    assertArrayEquals(new double[] {7, 8}, values(problem, Face.X_MIN));
  }

  @Test
  void translatesAFileByTableFormulaAndNoData() {
    file("a.csv", "1,5,9\n-7,2,200\n");
    assertArrayEquals(
        new double[] {3, 4, 4, 0, 3, 6},
        k("{ file = \"a.csv\", no_data = -7, values = { \"1..2\" = 3, 200 = 6, default = 4 } }"));
    assertArrayEquals(
        new double[] {1, 25, 81, 0, 4, 0},
        k("{ file = \"a.csv\", no_data = [-7, 200], formula = \"value ^ 2\" }"));
  }

  @Test
  void keepsLargeLabelsApart() {
    file("a.csv", "16777216,16777217\n");
    assertArrayEquals(
        new double[] {1, 2}, k("{ file = \"a.csv\", values = { 16777217 = 2, default = 1 } }"));
  }

  @Test
  void knowsAGapThatWasRoundedToSinglePrecision() {
    file("a.csv", "-3.402823466385e+38,1e-60,0\n");
    assertArrayEquals(
        new double[] {0, 1, 0},
        k("{ file = \"a.csv\", no_data = [-3.4028235e38, 0], formula = \"1\" }"));
  }

  @Test
  void aGapLeavesACellFreeOrUnfed() {
    file("map.asc", MAP);
    Problem problem =
        read("equation = { fixed = { file = \"map.asc\" }, f = { file = \"map.asc\" } }").problem();
    assertArrayEquals(new double[] {1, 2, 3, NaN}, problem.fixed().values(problem.grid().box()));
    assertArrayEquals(new double[] {1, 2, 3, 0}, problem.f().values(problem.grid().box()));
  }

  @Test
  void aFlippedMapHasItsOwnCoordinates() {
    file("map.asc", MAP);
    ProblemFile asDrawn = read("equation.k = { file = \"map.asc\" }");
    assertEquals(20, asDrawn.problem().grid().axis(1).face(2));
    assertTrue(asDrawn.yDown());
    ProblemFile northUp = read("equation.k = { file = \"map.asc\", flip_y = true }");
    assertEquals(720, northUp.problem().grid().axis(1).face(2));
    assertFalse(northUp.yDown());
    assertArrayEquals(new double[] {3, 0, 1, 2}, k("{ file = \"map.asc\", flip_y = true }"));
  }

  @Test
  void aTableCanHoldOneLayerAfterAnother() {
    file("a.csv", "1,2\n3,4\n5,6\n7,8\n");
    Problem problem = read("grid.cells = [2, 2, 2]\nequation.f.file = \"a.csv\"").problem();
    assertArrayEquals(
        new double[] {5, 6, 7, 8}, problem.f().values(Face.Z_MAX.cells(problem.grid())));
  }

  @Test
  void readsAFileSavedOnWindows() {
    assertEquals(6, grid("\uFEFF[grid]\r\ncells = [3, 2] # m²\r\n").cellCount());
  }

  @Test
  void refusesAnotherEncodingByName() throws IOException {
    var file = Files.writeString(folder.resolve("a.toml"), "[grid]\n", StandardCharsets.UTF_16);
    assertRefused(() -> ProblemFile.read(file), "a.toml", "UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          version = 2                                          | reads only version 1
          equasion.k = 1                                       | unknown; the file takes version, grid, equation
          equation.K = 1                                       | equation.K: this key is unknown
          equation.k = 1,5                                     | not valid TOML
          equation.k = sin(x)                                  | formula in quotes
          equation.k = -1                                      | -1 is negative
          equation.k = inf                                     | finite
          equation.k = [1, 2, 3]                               | a list of 2
          equation.k = true                                    | give a number
          equation.k = "a.npy"                                 | { file =
          equation.k = "x - 1"                                 | at cell x=0, y=0
          equation.f = "1 / (y - 1.5)"                         | at cell x=0, y=1
          equation.f = "2x"                                    | at character 2
          equation.f = "z"                                     | 'z' is unknown
          equation.k.file = "absent.npy"                       | no such file
          equation.k.file = "small.csv"                        | has 2 x 1 cells, but the grid has 3 x 2
          equation.k = { file = "a.csv", dataset = "k" }       | only an HDF5
          equation.k = { file = "a.csv", values = { red = 1 } }| is no label
          equation.k = { file = "a.csv", values = { "9..1" = 1 } }| runs downwards
          boundary.z_min = { value = 1 }                       | unknown
          boundary.x_min = 1                                   | { value = 1 }
          boundary.x_min = { value = 1, flux = 1 }             | keep one
          boundary.x_min = { transfer = 1 }                    | ambient is missing
          boundary.x_min = "periodic"                          | x_max must be too
          boundary.x_min = { value = "log(x)" }                | -Infinity
          probes.p = [4, 1]                                    | x = 4 is outside the grid
          regions.r = { k = 2 }                                | give it a shape
          regions.x_min = { where = "1" }                      | a side has this name
          regions.r = { box = { x = [7, 8] } }                 | the centre of no cell
          regions.r = { box = { x = [nan, 2] } }               | not NaN
          regions.r = { where = "1", value = 1, source = 1 }   | keep one
          regions.r = { image = { file = "a.csv", label = 9 } }| it holds 1, 2, 3, 4, 5, 6
          grid.size = [1, 0]                                   | above 0
          grid.growth = 1e300                                  | too steep
          """)
  void namesTheLineAndTheMend(String line, String words) {
    file("a.csv", "1,2,3\n4,5,6\n");
    file("small.csv", "1,2\n");
    assertRefused(
        () -> Inspection.of(read("grid.cells = [3, 2]\n" + line)), "problem.toml, line 2", words);
  }

  @Test
  void refusesAConditionOnTheAxisWhichCouldDoNothing() {
    String toml = "grid = { cells = [3, 2], axisymmetric = true }\nboundary.x_min.flux = 1";
    assertRefused(() -> read(toml), "line 2", "has no area");
  }

  @Test
  void namesTheCellOfALabelThatHasNoValue() {
    file("a.csv", "1,1\n1,7\n");
    assertRefused(() -> k("{ file = \"a.csv\", values = { 1 = 1 } }"), "a.csv", "x=1, y=1 holds 7");
  }

  @Test
  void refusesWhatIsPastItsLimits() {
    assertRefused(() -> read("grid.cells = [10000001, 1]"), "the limit is 10,000,000");
    assertRefused(() -> read("grid.cells = [1e6, 1e6, 2]"), "2,000,000,000,000 cells");
    assertRefused(() -> read("#".repeat(5 << 20)), "4 MiB");
    assertRefused(() -> read("a = " + "[".repeat(100_000)), "problem.toml");
    String regions =
        IntStream.rangeClosed(0, 1000)
            .mapToObj("regions.r%d.where = \"1\"\n"::formatted)
            .collect(Collectors.joining());
    assertRefused(() -> read("grid.cells = [2, 2]\n" + regions), "the limit is 1,000");
  }

  private Grid grid(String toml) {
    return read(toml).problem().grid();
  }

  private double[] k(String field) {
    Problem problem = read("equation.k = " + field).problem();
    return problem.k().getFirst().values(problem.grid().box());
  }

  private static double[] values(Problem problem, Face face) {
    return ((Side.Value) problem.side(face)).value().values(face.cells(problem.grid()));
  }
}
