package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.core.solve.Draft.constant;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.solve.Fleet.Answer;

/** Problems with an answer in closed form, under both methods. */
class KnownAnswersTest {
  @ParameterizedTest
  @CsvSource({"7, 5", "7, 1", "7, 2", "7, 3", "8, 6", "8, 5", "2, 2", "3, 3", "33, 34"})
  void aPeriodicWaveKeepsItsShape(int nx, int ny) {
    Draft.Rule wave = (x, _, _) -> Math.cos(2 * Math.PI * x / nx);
    double stiffness = 2 - 2 * Math.cos(2 * Math.PI / nx);
    for (Draft draft : List.of(new Draft(nx, ny), new Draft(nx, ny, 3), new Draft(nx, 4, ny))) {
      Problem problem = draft.all(new Side.Periodic()).withF(wave).problem();
      double[] expected = draft.values((x, y, z) -> wave.at(x, y, z) / stiffness);
      for (Method method : Method.values()) {
        Fleet.among(2, problem, Options.of(method)).assertRight(expected);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void theErrorIsOfSecondOrder(Method method) {
    assertEquals(4, errorOfASine(24, method) / errorOfASine(48, method), 0.05);
  }

  private static double errorOfASine(int width, Method method) {
    double wave = Math.PI / width;
    Draft.Rule sine = (x, y, _) -> Math.sin(wave * (x + 0.5)) * Math.sin(2 * wave * (y + 0.5));
    Draft draft = new Draft(width, width).grounded();
    draft.withF((x, y, z) -> 5 * wave * wave * sine.at(x, y, z));
    return Reference.error(
        draft.values(sine), Fleet.alone(draft.problem(), Options.of(method)).u());
  }

  @ParameterizedTest
  @EnumSource
  void oneFixedCellSetsAnInsulatedCube(Method method) {
    var draft = new Draft(17, 17, 17);
    draft.fixed = draft.field((x, y, z) -> x == 3 && y == 8 && z == 16 ? 1 : Double.NaN);
    Fleet.alone(draft.problem(), Options.of(method)).assertRight(draft.values((_, _, _) -> 1));
  }

  @ParameterizedTest
  @EnumSource
  void oneFixedCellDrainsAHeatedPlate(Method method) {
    Draft draft = new Draft(41, 38).withF((_, _, _) -> 1);
    draft.fixed = draft.field((x, y, _) -> x == 40 && y == 7 ? 5 : Double.NaN);
    Fleet.alone(draft.problem(), Options.of(method))
        .assertRight(new Reference(draft.problem()).solve());
  }

  @ParameterizedTest
  @EnumSource
  void aMillikelvinOn300IsResolved(Method method) {
    Draft draft =
        new Draft(60, 9).with(Face.X_MIN, Draft.value(300)).with(Face.X_MAX, Draft.value(300.001));
    Fleet.alone(draft.problem(), Options.of(method))
        .assertRight(draft.values((x, _, _) -> 300 + 0.001 * (x + 0.5) / 60));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1e-3, 1e-15", "1e-9, 1", "1, 1e6", "1e-9, 1e6", "1, 1e-15"})
  void aBodyTakesOnItsAmbientInAnyUnits(double spacing, double k) {
    Draft draft = new Draft(8, 8, 8).all(new Side.Transfer(constant(1), constant(300)));
    Axis axis = Axis.uniform(0, 8, spacing);
    draft.grid = new Grid(List.of(axis, axis, axis), false);
    draft.k = List.of(constant(k));
    double[] ambient = draft.values((_, _, _) -> 300);
    Fleet.alone(draft.problem(), Options.DEFAULT).assertRight(ambient);
    Answer relaxed = Fleet.alone(draft.problem(), Options.of(Method.SOR));
    if (relaxed.outcome().status() != Status.STALLED) {
      relaxed.assertRight(ambient);
    }
    draft.withGuess((_, _, _) -> 300);
    for (Method method : Method.values()) {
      assertEquals(0, Fleet.alone(draft.problem(), Options.of(method)).assertRight(ambient));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-100, 1e-30, 1e30, 1e100})
  void theScaleOfKAndOfUIsFree(double scale) {
    for (Method method : Method.values()) {
      Draft draft = new Draft(20, 9).acrossX().withK((_, _, _) -> scale);
      Fleet.alone(draft.problem(), Options.of(method))
          .assertRight(draft.values((x, _, _) -> 1 - (x + 0.5) / 20));
      draft.withK((_, _, _) -> 1).with(Face.X_MIN, Draft.value(scale));
      Fleet.alone(draft.problem(), Options.of(method))
          .assertRight(draft.values((x, _, _) -> scale * (1 - (x + 0.5) / 20)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSolutionOfZeroIsReachedFromAnyGuess(Method method) {
    Draft draft = new Draft(30, 20).grounded().withGuess((x, _, _) -> x);
    Fleet.alone(draft.problem(), Options.of(method)).assertRight(new double[600]);
  }

  @ParameterizedTest
  @EnumSource
  void aGuessThatIsTheSolutionIsKeptUntilTheSidesChange(Method method) {
    Draft draft = new Cases(30, 1).speckled(1000);
    double[] exact = new Reference(draft.problem()).solve();
    draft.withGuess((x, y, _) -> exact[30 * y + x]);
    assertTrue(Fleet.alone(draft.problem(), Options.of(method)).assertRight(exact) <= 1);
    draft.with(Face.X_MAX, Draft.value(1e-4));
    Fleet.alone(draft.problem(), Options.of(method))
        .assertRight(new Reference(draft.problem()).solve());
  }
}
