package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.core.solve.Draft.constant;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.solve.Fleet.Answer;

class UnanchoredTest {
  private static final double NONE = Double.NaN;

  /** A channel along x, and a sealed pocket that crosses the cuts of any fleet. */
  private static Draft pocket() {
    return new Draft(10, 10).withK((x, y, _) -> y < 2 || isInPocket(x, y) ? 1 : 0).acrossX();
  }

  private static boolean isInPocket(int x, int y) {
    return x == 4 && y > 3 && y < 9;
  }

  private static double[] withPocket(Draft.Rule inside) {
    return pocket()
        .values((x, y, z) -> y < 2 ? 0.95 - 0.1 * x : isInPocket(x, y) ? inside.at(x, y, z) : NONE);
  }

  @ParameterizedTest
  @CsvSource({"MULTIGRID, 1", "MULTIGRID, 4", "SOR, 1", "SOR, 13"})
  void aPocketThatNothingFeedsIsLeftOutAndCounted(Method method, int parts) {
    Answer answer = Fleet.among(parts, pocket().problem(), Options.of(method));
    answer.assertRight(withPocket((_, _, _) -> NONE));
    assertEquals(new Outcome.Census(25, 5, 20), answer.outcome().cells());
  }

  @ParameterizedTest
  @CsvSource({"MULTIGRID, 1", "MULTIGRID, 4", "SOR, 1", "SOR, 13"})
  void aPocketWhoseSourcesBalanceHasAMeanOfZero(Method method, int parts) {
    Problem problem = pocket().withF((_, y, _) -> y == 4 ? 1 : y == 8 ? -1 : 0).problem();
    Fleet.among(parts, problem, Options.of(method)).assertRight(withPocket((_, y, _) -> 6 - y));
  }

  @ParameterizedTest
  @CsvSource({"MULTIGRID, 1", "MULTIGRID, 4", "SOR, 1", "SOR, 13"})
  void aSideThatTouchesNothingCostsAFloatingRegionNoDigits(Method method, int parts) {
    Draft draft =
        new Draft(2, 60)
            .with(Face.X_MIN, Draft.value(300))
            .withK((x, _, _) -> x)
            .withF((_, y, _) -> y == 0 ? 1e-12 : y == 59 ? -1e-12 : 0);
    Fleet.among(parts, draft.problem(), Options.of(method))
        .assertRight(draft.values((x, y, _) -> x == 0 ? NONE : 1e-12 * (29.5 - y)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 13})
  void anImbalanceIsRefusedWithItsPlaceAndSize(int parts) {
    Problem problem = pocket().withF((_, y, _) -> y == 4 ? 1 : y == 8 ? -3.5 : 0).problem();
    String message =
        assertThrows(BadInputException.class, () -> Fleet.among(parts, problem, Options.DEFAULT))
            .getMessage();
    assertTrue(message.contains(Job.of(problem, Options.DEFAULT).describeCell(4, 4, 0)), message);
    assertTrue(message.contains("-2.5"), message);
  }

  @ParameterizedTest
  @EnumSource
  void aRemainderOfRoundingIsRemovedButNoMore(Method method) {
    Draft draft = new Draft(10, 1).withF((x, _, _) -> x == 0 ? 1 + 1e-10 : x == 9 ? -1 : 0);
    Fleet.alone(draft.problem(), Options.of(method).withTolerance(1e-12))
        .assertRight(draft.values((x, _, _) -> 4.5 - x));
    draft.withF((x, _, _) -> x == 0 ? 1 + 1e-9 : x == 9 ? -1 : 0);
    assertThrows(BadInputException.class, () -> Fleet.alone(draft.problem(), Options.of(method)));
  }

  @ParameterizedTest
  @EnumSource
  void fluxSidesCountAsSources(Method method) {
    Draft draft =
        new Draft(5, 12)
            .with(Face.Y_MIN, new Side.Flux(constant(2)))
            .with(Face.Y_MAX, new Side.Flux(constant(-2)));
    Fleet.among(3, draft.problem(), Options.of(method))
        .assertRight(draft.values((_, y, _) -> 11 - 2 * y));
    draft.grid = new Draft(1, 1).grid;
    Fleet.alone(draft.problem(), Options.of(method)).assertRight(new double[] {0});
  }

  @ParameterizedTest
  @EnumSource
  void cellsThatTouchOnlyAtCornersAreApart(Method method) {
    Draft draft = new Draft(6, 6).withK((x, y, _) -> x == y ? 1 : 0).acrossX();
    Answer answer = Fleet.among(2, draft.problem(), Options.of(method));
    answer.assertRight(draft.values((x, y, _) -> x + y == 0 ? 1 : x + y == 10 ? 0 : NONE));
    assertEquals(0, answer.outcome().cells().spanning());
  }

  @ParameterizedTest
  @CsvSource({
    "MULTIGRID, 1, 0",
    "MULTIGRID, 3, 0",
    "SOR, 3, 0",
    "MULTIGRID, 3, 1e6",
    "SOR, 1, 1e6"
  })
  void aGuessFarFromAFloatingRegionDoesNotLoosenTheTolerance(
      Method method, int parts, double swing) {
    Draft draft =
        new Draft(60, 40)
            .acrossX()
            .withK((x, y, _) -> y == 30 || (y > 30 && x % 59 == 0) ? 0 : 1)
            .withF((x, y, _) -> y != 35 ? 0 : x == 5 ? 0.1 : x == 50 ? -0.1 : 0)
            .withGuess((x, y, _) -> x == 7 ? NONE : 1e6 + (x < 9 && y > 36 ? swing : 0));
    Fleet.among(parts, draft.problem(), Options.of(method))
        .assertRight(new Reference(draft.problem()).solve());
  }

  @Test
  void sorSeesASlowErrorInAGuessAlongAFloatingSpiral() {
    Draft draft = new Cases(61, 1).spiral();
    draft.fixed = constant(NONE);
    double[] f =
        new Reference(draft.problem())
            .centred(draft.values((x, y, _) -> Math.hypot(x - 30, y - 30)));
    draft.withF((x, y, z) -> f[draft.index(x, y, z)]);
    double[] exact = new Reference(draft.problem()).solve();
    draft.withGuess((x, y, z) -> 1.00001 * exact[draft.index(x, y, z)]);
    Fleet.alone(draft.problem(), Options.of(Method.SOR)).assertRight(exact);
  }

  @Test
  void aFloatingPlateMayEndInAnInsulator() {
    Draft draft =
        new Draft(90, 90)
            .withK((x, y, _) -> x > 70 && y > 70 ? 1e-12 : 1)
            .withF((x, y, _) -> y != 9 ? 0 : x == 5 ? 1 : x == 60 ? -1 : 0);
    Problem floating = draft.problem();
    draft.fixed = draft.field((x, y, _) -> x == 60 && y == 9 ? 0 : NONE);
    double[] expected = new Reference(floating).settled(new Reference(draft.problem()).solve());
    assertTrue(Fleet.alone(floating, Options.DEFAULT).assertRight(expected) <= 14);
  }

  /** Regions of every size wind through slabs and wraps, with all their sources in balance. */
  @ParameterizedTest
  @CsvSource({
    "MULTIGRID, 1, 1",
    "MULTIGRID, 2, 1e6",
    "MULTIGRID, 3, 1e9",
    "MULTIGRID, 4, 10",
    "SOR, 5, 1",
    "SOR, 6, 10"
  })
  void manyFloatingRegionsAreEachSolved(Method method, int seed, double contrast) {
    var random = new Random(seed);
    Draft draft = seed % 2 == 0 ? new Draft(41, 40) : new Draft(11, 12, 13);
    double open = seed % 2 == 0 ? 0.6 : 0.35;
    draft.all(new Side.Periodic());
    draft.withK(
        (_, _, _) -> random.nextDouble() < open ? Math.pow(contrast, random.nextDouble()) : 0);
    var reference = new Reference(draft.problem());
    double[] u = draft.values((_, _, _) -> random.nextGaussian());
    double[] sources = reference.outflows(u);
    draft.withF((x, y, z) -> sources[draft.index(x, y, z)]);
    Answer alone = Fleet.alone(draft.problem(), Options.of(method));
    alone.assertRight(new Reference(draft.problem()).settled(u));
    assertArrayEquals(alone.u(), Fleet.among(4, draft.problem(), Options.of(method)).u());
  }
}
