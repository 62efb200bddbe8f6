package org.overrelax.core.solve;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;

/** Random problems whose strong direction changes across the grid. */
final class Graded {
  private Graded() {}

  static Problem random(Random random) {
    int dimensions = 2 + random.nextInt(2);
    int[] cells = random.ints(dimensions, 3, dimensions == 2 ? 200 : 35).toArray();
    var draft = new Draft(cells).acrossX();
    draft.grid = new Grid(Arrays.stream(cells).mapToObj(n -> axis(n, random)).toList(), false);
    if (random.nextInt(3) == 0) {
      draft.both(dimensions - 1, new Side.Periodic());
    }
    double contrast = Math.pow(10, random.nextInt(7));
    int block = 1 + random.nextInt(9);
    return draft
        .withK((x, y, z) -> (x / block + y / block + z / block) % 2 == 0 ? contrast : 1)
        .problem();
  }

  /** Its cells are even, or grow from one end, from the middle, or at random. */
  private static Axis axis(int count, Random random) {
    double least = Math.pow(10, random.nextInt(3));
    double ratio = Math.pow(10, random.nextInt(4));
    IntToDoubleFunction growth =
        switch (random.nextInt(4)) {
          case 0 -> _ -> 0;
          case 1 -> i -> i / (double) count;
          case 2 -> i -> Math.abs(2.0 * i / count - 1);
          default -> _ -> random.nextDouble(0.5);
        };
    return Axis.stretched(
        0,
        IntStream.range(0, count)
            .mapToDouble(growth)
            .map(g -> least * Math.pow(ratio, g))
            .toArray());
  }
}
