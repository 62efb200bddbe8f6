package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Problem;

class MultigridTest {
  static Stream<Arguments> roughProblems() {
    var flat = new Cases(127, 1);
    return Stream.of(
        within(9, "poisson2d", flat.poisson2d()),
        within(9, "poisson3d", new Cases(18, 1).poisson3d()),
        within(14, "electrodes", flat.electrodes()),
        within(16, "inclusions", new Cases(18, 1).inclusions()),
        within(14, "porous", new Cases(22, 1).porous()),
        within(25, "aquifer", new Cases(24, 1).aquifer()),
        within(14, "contrast", flat.contrast(1e9)),
        within(14, "offset", flat.offset()),
        within(14, "wrapped", new Cases(63, 1).wrapped()),
        within(13, "conducting sheets", flat.sheets(1e6)),
        within(13, "insulating sheets", flat.sheets(1e-6)),
        within(13, "absorbing", flat.absorbing()),
        within(19, "checkerboard", flat.checkerboard()),
        within(16, "anisotropic", flat.anisotropic()),
        within(19, "reservoir", new Cases(14, 1).reservoir()),
        within(26, "maze", flat.maze()),
        within(28, "percolation", flat.percolation()),
        within(46, "spiral", flat.spiral()),
        within(26, "speckled over 1e6", flat.speckled(1e6)),
        within(35, "speckled over 1e9", flat.speckled(1e9)),
        within(15, "stretched", flat.stretched()),
        within(21, "axisymmetric", flat.axisymmetric()));
  }

  private static Arguments within(int iterations, String name, Draft draft) {
    return arguments(named(name, draft), iterations);
  }

  @ParameterizedTest
  @MethodSource("roughProblems")
  void solvesInFewIterations(Draft draft, int most) {
    Problem problem = draft.problem();
    int iterations =
        Fleet.alone(problem, Options.DEFAULT).assertRight(new Reference(problem).solve());
    assertTrue(iterations <= most, () -> "took " + iterations);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1",
    "2, 2, 2",
    "1, 5, 7",
    "1009, 1, 1",
    "1, 1009, 1",
    "1, 1, 1009",
    "97, 101, 3",
    "3, 2, 503",
    "17, 16, 15",
    "31, 37, 41",
    "2, 2003, 1"
  })
  void anyShapeTakesFewIterationsAlongEachAxis(int nx, int ny, int nz) {
    for (int axis = 0; axis < 3; axis++) {
      Draft draft =
          new Draft(nx, ny, nz)
              .with(Face.of(axis, false), Draft.value(1))
              .with(Face.of(axis, true), Draft.value(0));
      int along = axis;
      double[] line =
          draft.values(
              (x, y, z) -> 1 - (List.of(x, y, z).get(along) + 0.5) / draft.grid.cells(along));
      int iterations = Fleet.alone(draft.problem(), Options.DEFAULT).assertRight(line);
      assertTrue(iterations <= 20, () -> "took " + iterations + " along axis " + along);
    }
  }

  @Test
  void iterationsGrowByAtMostHalfWithTheGrid() {
    int small = iterations(new Cases(64, 1).poisson2d());
    assertTrue(iterations(new Cases(1000, 1).poisson2d()) <= 1.5 * small);
  }

  /** The few flat cells at the well have most of the conductance, and must not choose the axes. */
  @Test
  void aLargeGridAroundAWellTakesFewIterations() {
    int iterations = iterations(new Cases(600, 1).axisymmetric());
    assertTrue(iterations <= 26, () -> "took " + iterations);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void strongAnisotropyTakesFewIterations(int strong) {
    Draft draft = new Draft(300, 300).grounded().withF((x, y, _) -> x * y);
    draft.k =
        Stream.of(0, 1).map(axis -> draft.field((_, _, _) -> axis == strong ? 1e4 : 1)).toList();
    int iterations = iterations(draft);
    assertTrue(iterations <= 15, () -> "took " + iterations);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-9, 1e9})
  void oneOddLayerOfTenGivesTheConductivityOfTheory(double k) {
    Draft across = new Draft(40, 20).withK((x, _, _) -> x / 4 == 6 ? k : 1).acrossX();
    Draft along = new Draft(40, 20).withK((_, y, _) -> y / 2 == 6 ? k : 1).acrossX();
    assertEquals(1, conductivity(across) / (10 / (9 + 1 / k)), 1e-6);
    assertEquals(1, conductivity(along) / ((9 + k) / 10), 1e-6);
  }

  private static double conductivity(Draft draft) {
    Outcome outcome = Fleet.alone(draft.problem(), Options.DEFAULT).outcome();
    assertEquals(Status.CONVERGED, outcome.status());
    return outcome.budget().dissipation() * draft.grid.cells(0) / draft.grid.cells(1);
  }

  private static int iterations(Draft draft) {
    Outcome outcome = Fleet.alone(draft.problem(), Options.DEFAULT).outcome();
    assertEquals(Status.CONVERGED, outcome.status());
    return outcome.iterations();
  }
}
