package org.overrelax.server.relay;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.Tally;

/**
 * Lincheck interleaves the two structures' methods, and finds any result that no order explains.
 */
class LinearizabilityTest {
  @Test
  void ofTheStatusMatrix() {
    check(Matrix.class);
  }

  @Test
  void ofTheResidualArray() {
    check(Residuals.class);
  }

  private static void check(Class<?> operations) {
    new ModelCheckingOptions()
        .threads(2)
        .actorsBefore(2)
        .actorsPerThread(3)
        .actorsAfter(2)
        .iterations(15)
        .invocationsPerIteration(40)
        .check(operations);
  }

  /** Files from two senders to one receiver. */
  @Param(name = "solver", gen = IntGen.class, conf = "0:1")
  @Param(name = "round", gen = IntGen.class, conf = "1:2")
  public static final class Matrix {
    private final StatusMatrix<Integer> matrix = new StatusMatrix<>(3);

    @Operation
    public StatusMatrix.Upload upload(
        @Param(name = "solver") int from, @Param(name = "round") int round) {
      return matrix.upload(from, 2, round, 10 * round + from);
    }

    @Operation
    public StatusMatrix.Flips<Integer> confirm(@Param(name = "round") int round) {
      return matrix.confirm(2, round);
    }

    @Operation
    public Map<Integer, Integer> downloads() {
      return matrix.downloads(2);
    }
  }

  /** The tallies of two solvers. */
  @Param(name = "solver", gen = IntGen.class, conf = "0:1")
  @Param(name = "round", gen = IntGen.class, conf = "1:2")
  public static final class Residuals {
    private final ResidualArray array = new ResidualArray(2);

    @Operation
    public Optional<Double> enter(
        @Param(name = "solver") int solver, @Param(name = "round") int round) {
      var tally = new Tally(10 * round + solver, new double[0], List.of());
      return array.enter(solver, round, tally).map(combined -> combined.tally().residual());
    }

    @Operation
    public long lastRound() {
      return array.last().round();
    }

    @Operation
    public List<ResidualArray.Entry> entries() {
      return array.entries();
    }
  }
}
