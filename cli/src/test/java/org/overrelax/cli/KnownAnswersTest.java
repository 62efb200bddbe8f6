package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small problems of the kinds that solvers are known to get wrong. */
class KnownAnswersTest extends Terminal {
  private static final String ACROSS = "boundary = { x_min.value = 1, x_max.value = 0 }\n";

  @Test
  void anInsulatedSinkIsRefusedWithItsImbalance() {
    solve("grid.cells = [10, 1]\nequation.f = \"-(x > 9)\"").ends(Exit.BAD_INPUT, "-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"multigrid", "sor"})
  void balancedSourcesGiveAZeroMean(String method) {
    solve("grid.cells = [10, 1]\nequation.f = \"(x < 1) - (x > 9)\"", "--method " + method)
        .ends(Exit.OK);
    assertArrayEquals(IntStream.range(0, 10).mapToDouble(i -> 4.5 - i).toArray(), u(), 1e-6);
  }

  @Test
  void anInsulatedEigenfunction() {
    array("f.npy", (x, y, z) -> wave(x, 3) * wave(y, 4) * wave(z, 8), 3, 4, 8);
    solve("grid.size = 1\nequation.f.file = \"f.npy\"").ends(Exit.OK);
    assertArrayEquals(Arrays.stream(values("f.npy")).map(f -> f / 28.116003).toArray(), u(), 1e-8);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void anOddPeriodicEigenfunctionOnAnyThreadsAndSolvers(int rows) {
    array("f.npy", (x, _, _) -> Math.cos(2 * Math.PI * x / 7), 7, rows);
    String toml = "equation.f.file = \"f.npy\"\nboundary.default = \"periodic\"";
    for (String method : List.of("--method multigrid ", "--method sor ")) {
      String bits = solve(toml, method + "--threads 1").ends(Exit.OK).text("sha256");
      assertArrayEquals(Arrays.stream(values("f.npy")).map(f -> f / 0.753020).toArray(), u(), 2e-6);
      assertEquals(bits, solve(toml, method + "--threads 3").text("sha256"));
      assertEquals(bits, solve(toml, method + "--solvers 3").text("sha256"));
    }
  }

  @Test
  void oneFixedCellSetsAFieldThatHasNoRange() {
    array("fixed.npy", (x, y, z) -> x + y + z == 0 ? 1 : Double.NaN, 33, 33, 33);
    solve("equation.fixed.file = \"fixed.npy\"").ends(Exit.OK);
    assertAll(1, 1e-12);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1e-3, 1e-9})
  void aUniformAmbientIsReachedAtAnyScaleOrNotClaimed(double spacing) {
    for (double k : new double[] {1e-15, 1, 1e6}) {
      String toml =
          """
          grid = { cells = [16, 16, 16], spacing = %s }
          boundary.default = { transfer = 1, ambient = 300 }
          equation.k = %s
          """
              .formatted(spacing, k);
      Run cold = solve(toml);
      if (cold.status() != Exit.STOPPED_SHORT) {
        cold.ends(Exit.OK);
        assertAll(300, 1e-9);
      }
      assertEquals(0, solve(toml + "equation.guess = 300").ends(Exit.OK).number("iterations"), 1);
      assertAll(300, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, -1})
  void aBadConductivityIsRefusedUnlessItIsNoData(double bad) {
    array("k.npy", (x, y, _) -> x == 2 && y == 1 ? bad : 1, 4, 3);
    solve(ACROSS + "equation.k.file = \"k.npy\"").ends(Exit.BAD_INPUT, "k.npy", "x=2, y=1");
    String gap = Double.toString(bad).replace("NaN", "nan").replace("Infinity", "inf");
    Run run =
        solve(ACROSS + "equation.k = { file = \"k.npy\", no_data = " + gap + " }").ends(Exit.OK);
    assertEquals(11, run.number("cells.free"));
    assertEquals(Double.NaN, u()[6]);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY, -1e300})
  void junkAtAnInactiveCellNeverReachesTheSolution(double junk) {
    array("k.npy", (x, y, _) -> x == 2 && y == 1 ? 0 : 1, 4, 3);
    String toml =
        ACROSS
            + "[equation]\nk.file = \"k.npy\"\nc.file = \"a.npy\"\nf.file = \"a.npy\"\nguess.file = \"a.npy\"";
    array("a.npy", (_, _, _) -> 2, 4, 3);
    Run clean = solve(toml).ends(Exit.OK);
    array("a.npy", (x, y, _) -> x == 2 && y == 1 ? junk : 2, 4, 3);
    Run dirty = solve(toml).ends(Exit.OK);
    assertEquals(clean.at("sha256"), dirty.at("sha256"));
    assertEquals(clean.at("budget"), dirty.at("budget"));
  }

  @Test
  void aGridTooLargeForMemoryIsRefusedWithItsSize() {
    solve(
            """
            grid.cells = [1500, 1500, 2000]
            equation.k = "1 + x"
            regions.all = { where = "x > y", source = 1 }
            """)
        .ends(Exit.BAD_INPUT, "4,500,000,000 cells", "bytes", "available");
  }

  @Test
  void aGuessThatIsTheSolutionEndsAtOnceButNewSidesWin() throws IOException {
    String toml = "grid.cells = [40, 30]\nequation.k = \"1 + x * y\"\n";
    solve(toml + ACROSS).ends(Exit.OK);
    double[] first = u();
    Files.copy(folder.resolve("u.npy"), folder.resolve("guess.npy"));
    toml += "equation.guess.file = \"guess.npy\"\n";
    assertTrue(solve(toml + ACROSS).ends(Exit.OK).number("iterations") <= 1);
    solve(toml + ACROSS.replace("= 1", "= 5")).ends(Exit.OK);
    assertArrayEquals(Arrays.stream(first).map(value -> 5 * value).toArray(), u(), 1e-6);
  }

  private static double wave(int cell, int cells) {
    return Math.cos(Math.PI * (cell + 0.5) / cells);
  }

  private void assertAll(double wanted, double error) {
    Arrays.stream(u()).forEach(value -> assertEquals(wanted, value, error));
  }
}
