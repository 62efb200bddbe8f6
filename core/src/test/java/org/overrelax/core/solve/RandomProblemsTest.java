package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.job.Aim;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.solve.Fleet.Answer;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RandomProblemsTest {
  @Property(tries = 150, seed = "1")
  void sorIsTheTextbookIteration(@ForAll long seed) {
    Problem problem = Draft.random(new Random(seed), 1500, 100);
    var options = Options.of(Method.SOR).withOmega(1.7).withMaxIterations(9).withTolerance(0);
    Answer answer = Fleet.alone(problem, options);
    assertEquals(Status.ITERATION_LIMIT, answer.outcome().status());
    assertEquals(9, answer.outcome().iterations());
    assertEquals(0, Reference.error(new Reference(problem).relax(1.7, 9), answer.u()), 1e-9);
  }

  @Property(tries = 250, seed = "2")
  void multigridAgreesWithADirectSolve(@ForAll long seed) {
    var random = new Random(seed);
    Problem problem = Draft.random(random, 1500, random.nextBoolean() ? 10 : 1e9);
    int iterations =
        Fleet.alone(problem, Options.DEFAULT).assertRight(new Reference(problem).solve());
    assertTrue(iterations <= 45, () -> "took " + iterations);
  }

  @Property(tries = 150, seed = "3")
  void sorIsRightOrSaysThatItStalled(@ForAll long seed) {
    var random = new Random(seed);
    double contrast = random.nextInt(4) == 0 ? 1e9 : 10;
    Problem problem = Draft.random(random, 700, contrast);
    Answer answer = Fleet.alone(problem, Options.of(Method.SOR));
    if (contrast == 10 || answer.outcome().status() != Status.STALLED) {
      answer.assertRight(new Reference(problem).solve());
    }
  }

  @Property(tries = 400, seed = "7")
  void noTrapPassesAWrongAnswerAsConverged(@ForAll long seed, @ForAll Method method) {
    var traps = new Traps(new Random(seed), method == Method.SOR ? 400 : 1200);
    Answer answer = Fleet.alone(traps.problem, Options.of(method).withTolerance(traps.tolerance));
    if (answer.outcome().status() != Status.STALLED) {
      assertEquals(Status.CONVERGED, answer.outcome().status(), traps::toString);
      double error = Reference.error(traps.exact, answer.u());
      assertEquals(0, error, 100 * traps.tolerance, traps::toString);
    }
  }

  @Property(tries = 120, seed = "8")
  void flatCellsAreSolvedToTheSameBitsOnAnyFleet(@ForAll long seed) {
    var random = new Random(seed);
    Problem problem = Strata.random(random, 15);
    Answer alone = Fleet.alone(problem, Options.DEFAULT);
    int iterations = alone.assertRight(new Reference(problem).solve());
    assertTrue(iterations <= 45, () -> "took " + iterations);
    Options options = withAnyOverlap(Options.DEFAULT, random);
    Answer shared =
        fleet(problem, random).solve(problem, options, 2, Optional.empty(), Monitor.NONE);
    assertArrayEquals(alone.u(), shared.u());
  }

  @Property(tries = 40, seed = "10")
  void gradedGridsTakeFewIterationsToTheSameBitsOnAnyFleet(@ForAll long seed) {
    var random = new Random(seed);
    Problem problem = Graded.random(random);
    Answer alone = Fleet.alone(problem, Options.DEFAULT);
    assertEquals(Status.CONVERGED, alone.outcome().status());
    assertTrue(alone.outcome().iterations() <= 45, () -> "took " + alone.outcome().iterations());
    Options options = withAnyOverlap(Options.DEFAULT, random);
    Answer shared =
        fleet(problem, random).solve(problem, options, 2, Optional.empty(), Monitor.NONE);
    assertArrayEquals(alone.u(), shared.u());
  }

  @Property(tries = 60, seed = "9")
  void aimingAtTheDissipationGetsItRight(@ForAll long seed) {
    var random = new Random(seed);
    double open = random.nextDouble(0.5, 1);
    double contrast = Math.pow(10, random.nextInt(10));
    Problem problem =
        new Draft(random.ints(3, 2, 25).toArray())
            .withK(
                (_, _, _) -> random.nextDouble() < open ? Math.pow(contrast, random.nextInt(2)) : 0)
            .acrossX()
            .problem();
    Outcome whole = Fleet.alone(problem, Options.DEFAULT).outcome();
    Outcome aimed = Fleet.among(2, problem, Options.DEFAULT.withAim(Aim.DISSIPATION)).outcome();
    assertEquals(Status.CONVERGED, aimed.status());
    assertTrue(aimed.iterations() <= whole.iterations());
    double exact = whole.budget().dissipation();
    assertEquals(exact, aimed.budget().dissipation(), 1e-7 * exact);
  }

  @Property(tries = 60, seed = "4")
  void theBudgetBalances(@ForAll long seed) {
    Problem problem = Draft.random(new Random(seed), 1500, 10);
    var budget = Fleet.alone(problem, Options.DEFAULT.withTolerance(1e-12)).outcome().budget();
    assertEquals(0, budget.imbalance(), 1e-6);
    assertTrue(budget.dissipation() > -1e-6);
  }

  @Property(tries = 120, seed = "5")
  void anyFleetGivesTheSameBits(@ForAll long seed, @ForAll Method method) {
    var random = new Random(seed);
    Problem problem = Draft.random(random, random.nextInt(3) == 0 ? 60_000 : 2000, 1e4);
    Options options = Options.of(method).withMaxIterations(method == Method.SOR ? 40 : 4);
    Answer alone = Fleet.alone(problem, options);
    Answer shared =
        fleet(problem, random)
            .solve(
                problem,
                withAnyOverlap(options, random),
                1 + random.nextInt(3),
                Optional.empty(),
                Monitor.NONE);
    assertEquals(alone.outcome(), shared.outcome());
    assertArrayEquals(alone.u(), shared.u());
  }

  @Property(tries = 40, seed = "6")
  void anyFleetResumesACheckpointToTheSameBits(@ForAll long seed, @ForAll Method method) {
    var random = new Random(seed);
    Problem problem = Draft.random(random, 3000, 1e4);
    Options options =
        Options.of(method).withMaxIterations(method == Method.SOR ? 40 : 5).withTolerance(0);
    var keeper = new Keeper(Job.of(problem, options));
    Answer whole =
        Fleet.of(1, problem, options).solve(problem, options, 1, Optional.empty(), keeper);
    Checkpoint kept = keeper.checkpoints.get(2 + random.nextInt(keeper.checkpoints.size() - 2));
    Answer resumed =
        fleet(problem, random)
            .solve(problem, withAnyOverlap(options, random), 1, Optional.of(kept), Monitor.NONE);
    assertEquals(whole.outcome(), resumed.outcome());
    assertArrayEquals(whole.u(), resumed.u());
  }

  /** Uneven slabs, some of them empty, on a link that is free or so slow that all is gathered. */
  private static Fleet fleet(Problem problem, Random random) {
    int planes = Job.of(problem, Options.DEFAULT).planes();
    var cuts = new ArrayList<>(List.of(0, planes));
    random.ints(random.nextInt(5), 0, planes + 1).forEach(cuts::add);
    cuts.sort(null);
    return new Fleet(new Slabs(cuts), random.nextInt(3) > 0 ? Link.FREE : new Link(0.02, 1e8));
  }

  private static Options withAnyOverlap(Options options, Random random) {
    return random.nextInt(4) == 0 ? options : options.withOverlap(1 + random.nextInt(14));
  }
}
