package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Named.named;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.solve.Fleet.Answer;

class SorTest {
  private static final Options SOR = Options.of(Method.SOR);

  static Stream<Named<Draft>> problems() {
    return Stream.of(
        named("poisson2d", new Cases(101, 1).poisson2d()),
        named("tiny", new Cases(7, 2).poisson2d()),
        named("poisson3d", new Cases(18, 3).poisson3d()),
        named("electrodes", new Cases(90, 4).electrodes()),
        named("porous", new Cases(22, 5).porous()),
        named("aquifer", new Cases(24, 6).aquifer()),
        named("offset", new Cases(40, 7).offset()),
        named("wrapped", new Cases(47, 8).wrapped()),
        named("inclusions", new Cases(40, 9).contrast(1000)),
        named("absorbing", new Cases(60, 10).absorbing()),
        named("anisotropic", new Cases(50, 11).anisotropic()),
        named("maze", new Cases(30, 12).maze()),
        named("stretched", new Cases(40, 13).stretched()));
  }

  @ParameterizedTest
  @MethodSource("problems")
  void noFixedOmegaIsMuchFaster(Draft draft) {
    Problem problem = draft.problem();
    Answer answer = Fleet.alone(problem, SOR);
    int sweeps = answer.assertRight(new Reference(problem).solve());
    for (double share = 0.8; share < 1.7; share *= 1.07) {
      double omega = 2 - share * (2 - answer.outcome().omega());
      Options fixed = SOR.withOmega(omega).withMaxIterations((int) (sweeps / 1.3));
      assertEquals(
          Status.ITERATION_LIMIT, Fleet.alone(problem, fixed).outcome().status(), "ω " + omega);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 63, 200})
  void findsTheOmegaOfTheory(int width) {
    double best = 2 / (1 + Math.sin(Math.PI / width));
    double found = Fleet.alone(new Cases(width, 1).poisson2d().problem(), SOR).outcome().omega();
    assertEquals(1, (2 - found) / (2 - best), 0.2);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 1, 1.5, 1.99})
  void convergesUnderAnyGivenOmega(double omega) {
    Problem problem = new Cases(24, 1).wrapped().problem();
    Answer answer = Fleet.alone(problem, SOR.withOmega(omega));
    answer.assertRight(new Reference(problem).solve());
    assertEquals(omega, answer.outcome().omega());
  }

  @Test
  void aSetNumberOfSweepsIsSeldomChecked() {
    Options options = SOR.withOmega(1.5).withMaxIterations(600).withTolerance(0);
    Outcome outcome = Fleet.alone(new Cases(30, 1).poisson2d().problem(), options).outcome();
    assertEquals(
        List.of(0, 256, 512, 600), outcome.history().stream().map(Progress::iteration).toList());
  }

  /** The rough error soon dies away, and leaves a residual that looks finished. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 1.9})
  void aSmoothErrorInAGoodGuessIsNotMissed(double omega) {
    int width = 1500;
    var random = new Random(1);
    Problem problem =
        new Draft(width, 2)
            .acrossX()
            .withGuess((x, _, _) ->
                1
                    - (x + 0.5) / width
                    + 1e-5 * Math.sin(2 * Math.PI * (x + 0.5) / width)
                    + 1e-8 * random.nextGaussian())
            .problem();
    assertEquals(
        Status.ITERATION_LIMIT,
        Fleet.alone(problem, SOR.withOmega(omega).withMaxIterations(500)).outcome().status());
    Fleet.alone(problem, SOR).assertRight(new Reference(problem).solve());
  }

  /** Their errors cancel in the net inflow, and their residuals are lost in rounding. */
  @Test
  void twoConductorsThatAreSlightlyOffAreNotMissed() {
    Draft.Rule side = (x, y, _) -> y / 10 != 1 ? 0 : x / 10 == 1 ? 1 : x / 10 == 3 ? -1 : 0;
    Draft draft = new Draft(50, 30).withK((x, y, z) -> side.at(x, y, z) == 0 ? 1 : 1e12).acrossX();
    double[] exact = new Reference(draft.problem()).solve();
    draft.withGuess((x, y, z) -> exact[50 * y + x] + 1e-5 * side.at(x, y, z));
    assertEquals(Status.STALLED, Fleet.alone(draft.problem(), SOR).outcome().status());
  }

  @Test
  void anyFleetRunsTheTrialToTheSameBitsFromAnyCheckpoint() {
    Problem problem = new Cases(24, 3).percolation().both(1, new Side.Periodic()).problem();
    var keeper = new Keeper(Job.of(problem, SOR));
    Answer whole = Fleet.of(1, problem, SOR).solve(problem, SOR, 1, Optional.empty(), keeper);
    whole.assertRight(new Reference(problem).solve());
    for (Checkpoint checkpoint : keeper.checkpoints) {
      Options options = SOR.withOverlap(5 + checkpoint.iteration() % 9);
      Answer resumed =
          Fleet.of(3, problem, options)
              .solve(problem, options, 1, Optional.of(checkpoint), Monitor.NONE);
      assertEquals(whole.outcome(), resumed.outcome());
      assertArrayEquals(whole.u(), resumed.u());
    }
  }
}
