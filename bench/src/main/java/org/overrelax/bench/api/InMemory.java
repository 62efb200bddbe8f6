package org.overrelax.bench.api;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.overrelax.core.api.Model;
import org.overrelax.core.problem.Face;

/** A program that solves through the Java API, on a grid of the counts that it is given. */
final class InMemory {
  private InMemory() {}

  static void main(String[] counts) {
    int[] cells = Arrays.stream(counts).mapToInt(Integer::parseInt).toArray();
    int total = Arrays.stream(cells).reduce(1, Math::multiplyExact);
    var answer =
        Model.uniform(1, cells)
            .k(new SplittableRandom(1).doubles(total, 1, 10).toArray())
            .value(Face.X_MIN, 1)
            .value(Face.X_MAX, 0)
            .solve();
    System.out.println("{\"iterations\": " + answer.outcome().iterations() + "}");
    System.exit(answer.converged() ? 0 : 1);
  }
}
