package org.overrelax.core.toml;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.overrelax.core.formula.Formula;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Problem;

/** Manufactured solutions. In each problem, N stands for the cells along an axis. */
class OrderOfAccuracyTest extends Desk {
  /** Varying k, absorption and every kind of open side, for u = exp(x) cos(y). */
  private static final String PLATE =
      """
      [equation]
      k = "1 + x"
      c = 2
      f = "exp(x) * cos(y)"
      [boundary]
      default = { value = "exp(x) * cos(y)" }
      x_max = { flux = "2 * e * cos(y)" }
      y_max = { transfer = 4, ambient = "exp(x) * (cos(1) - (1 + x) * sin(1) / 4)" }
      """;

  @Test
  void onAUniformGrid() {
    assertSecondOrder(32, "exp(x) * cos(y)", "grid = { cells = [N, N], size = 1 }\n" + PLATE);
  }

  @Test
  void onAStretchedGrid() {
    String grid =
        "grid = { cells = [N, N], size = 1, growth = [\"8 ^ (1 / N)\", \"0.2 ^ (1 / N)\"] }\n";
    assertSecondOrder(128, "exp(x) * cos(y)", grid + PLATE);
  }

  @Test
  void onAStretchedAxisymmetricGrid() {
    assertSecondOrder(
        128,
        "exp(-r^2) * sin(z)",
        """
        grid = { cells = [N, N], size = 1, growth = ["3 ^ (1 / N)", 1], axisymmetric = true }
        equation.f = "(5 - 4 * r^2) * exp(-r^2) * sin(z)"
        boundary.default = { value = "exp(-r^2) * sin(z)" }
        """);
  }

  @Test
  void onAnAnisotropicPeriodicGridInThreeDimensions() {
    assertSecondOrder(
        16,
        "sin(2 * pi * x) * exp(y) * cos(z)",
        """
        grid = { cells = [N, N, N], size = 1, growth = [1, 1, "2 ^ (1 / N)"] }
        equation = { k = [1, 2, 5], f = "(4 * pi^2 + 3) * sin(2 * pi * x) * exp(y) * cos(z)" }
        boundary = { x = "periodic", default = { value = "sin(2 * pi * x) * exp(y) * cos(z)" } }
        """);
  }

  private void assertSecondOrder(int cells, String exact, String toml) {
    double gain = largestError(cells, exact, toml) / largestError(2 * cells, exact, toml);
    assertEquals(2, Math.log(gain) / Math.log(2), 0.1);
  }

  private double largestError(int cells, String exact, String toml) {
    Problem problem = read(toml.replace("N", Integer.toString(cells))).problem();
    double[] wanted = Formula.inCells(exact, problem.grid()).values(problem.grid().box());
    try (Result result = solve(problem)) {
      double[] u = result.solution().values(problem.grid().box());
      return IntStream.range(0, u.length)
          .mapToDouble(i -> Math.abs(u[i] - wanted[i]))
          .max()
          .orElseThrow();
    }
  }
}
