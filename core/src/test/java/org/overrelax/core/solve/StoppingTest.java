package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.solve.Fleet.Answer;

class StoppingTest {
  private static final Problem PLATE = new Cases(40, 1).poisson2d().problem();

  @ParameterizedTest
  @EnumSource
  void theErrorFollowsTheTolerance(Method method) {
    double[] exact = new Reference(PLATE).solve();
    int last = 0;
    for (double tolerance : new double[] {1e-2, 1e-5, 1e-8, 1e-12}) {
      Answer answer = Fleet.alone(PLATE, Options.of(method).withTolerance(tolerance));
      assertEquals(Status.CONVERGED, answer.outcome().status());
      assertEquals(0, Reference.error(exact, answer.u()), 5 * tolerance);
      assertTrue(answer.outcome().iterations() > last);
      last = answer.outcome().iterations();
    }
  }

  @ParameterizedTest
  @CsvSource({"MULTIGRID, 0", "MULTIGRID, 3", "SOR, 0", "SOR, 37"})
  void aLimitStopsAJobShort(Method method, int limit) {
    Outcome outcome = Fleet.alone(PLATE, Options.of(method).withMaxIterations(limit)).outcome();
    assertEquals(Status.ITERATION_LIMIT, outcome.status());
    assertEquals(limit, outcome.iterations());
  }

  @ParameterizedTest
  @CsvSource({"MULTIGRID, 90", "SOR, 3000"})
  void noToleranceRunsPastRoundingAndStaysRight(Method method, int limit) {
    Answer answer =
        Fleet.alone(PLATE, Options.of(method).withMaxIterations(limit).withTolerance(0));
    assertEquals(Status.ITERATION_LIMIT, answer.outcome().status());
    assertEquals(limit, answer.outcome().iterations());
    assertEquals(0, Reference.error(new Reference(PLATE).solve(), answer.u()), 1e-12);
  }

  static Stream<Arguments> beyondRounding() {
    Problem layers =
        new Draft(40, 20).withK((x, _, _) -> x / 4 == 6 ? 1e-9 : 1).acrossX().problem();
    return Stream.of(
        arguments(Method.MULTIGRID, named("plate", PLATE), 25),
        arguments(Method.MULTIGRID, named("layers", layers), 35),
        arguments(
            Method.MULTIGRID, named("contrast", new Cases(60, 1).contrast(1e9).problem()), 35),
        arguments(Method.SOR, named("plate", PLATE), 800),
        arguments(Method.SOR, named("layers", layers), 2000));
  }

  @ParameterizedTest
  @MethodSource("beyondRounding")
  void anImpossibleToleranceStallsPromptlyWithAGoodAnswer(
      Method method, Problem problem, int most) {
    Answer answer = Fleet.alone(problem, Options.of(method).withTolerance(1e-18));
    assertEquals(Status.STALLED, answer.outcome().status());
    assertTrue(answer.outcome().iterations() <= most, "took " + answer.outcome().iterations());
    assertEquals(0, Reference.error(new Reference(problem).solve(), answer.u()), 1e-11);
  }

  /** In these traps ω ends above the best, and a check falls where the residual passes zero. */
  @ParameterizedTest
  @ValueSource(longs = {-7900192210708497338L, 7356327556725100775L, -6735730952047605487L})
  void sorDoesNotStopAtTheTopOfASwing(long seed) {
    var traps = new Traps(new Random(seed), 400);
    Answer answer =
        Fleet.alone(traps.problem, Options.of(Method.SOR).withTolerance(traps.tolerance));
    assertEquals(Status.CONVERGED, answer.outcome().status());
    assertEquals(0, Reference.error(traps.exact, answer.u()), traps.tolerance);
  }

  @Test
  void sorGivesUpOnFloatingConductorsAndOwnsToALargeError() {
    Problem problem = new Cases(40, 1).contrast(1e9).problem();
    Outcome outcome = Fleet.alone(problem, Options.of(Method.SOR)).outcome();
    assertEquals(Status.STALLED, outcome.status());
    assertTrue(outcome.residual() > 1e-6);
  }

  @ParameterizedTest
  @EnumSource
  void aSolutionPastTheLargestDoubleDiverges(Method method) {
    Problem problem = new Draft(40, 40).grounded().withF((_, _, _) -> 1e307).problem();
    assertEquals(Status.DIVERGED, Fleet.alone(problem, Options.of(method)).outcome().status());
  }

  @ParameterizedTest
  @CsvSource({
    "SOR, 5e307, 1, 1e300",
    "MULTIGRID, 1e308, 1, 1e300",
    "MULTIGRID, 1e-310, 1, 1e-300",
    "SOR, 1e300, 1e9, conductances",
    "MULTIGRID, 1e300, 1e9, conductances"
  })
  void conductancesBeyondADoubleAreRefused(Method method, double k, double height, String words) {
    Draft draft = new Draft(20, 20).withK((x, _, _) -> x / 5 == 2 ? k : 1).acrossX();
    draft.grid = new Grid(List.of(Axis.uniform(0, 20, 1), Axis.uniform(0, 20, height)), false);
    var refusal =
        assertThrows(
            BadInputException.class, () -> Fleet.among(3, draft.problem(), Options.of(method)));
    assertTrue(refusal.getMessage().contains(words), refusal::getMessage);
  }

  @ParameterizedTest
  @EnumSource
  void aMonitorEndsTheAttemptByThrowing(Method method) {
    var cancel = new IllegalStateException("cancelled");
    var monitor =
        new Monitor() {
          @Override
          public void progress(Progress progress) {
            if (progress.iteration() > 1) {
              throw cancel;
            }
          }
        };
    Options options = Options.of(method);
    Fleet fleet = Fleet.of(1, PLATE, options);
    assertEquals(
        cancel,
        assertThrows(
            IllegalStateException.class,
            () -> fleet.solve(PLATE, options, 2, Optional.empty(), monitor)));
  }

  @Test
  void aLongHistoryIsThinnedAndKeepsItsEnds() {
    Options options = Options.of(Method.SOR).withOmega(1).withMaxIterations(100_000);
    List<Progress> history =
        Fleet.alone(new Draft(2, 2).acrossX().problem(), options.withTolerance(0))
            .outcome()
            .history();
    assertEquals(256, history.size());
    assertEquals(0, history.getFirst().iteration());
    assertEquals(100_000, history.getLast().iteration());
  }
}
