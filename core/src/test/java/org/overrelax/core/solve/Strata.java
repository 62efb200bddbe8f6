package org.overrelax.core.solve;

import static org.overrelax.core.solve.Draft.constant;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Options;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;

/** Random problems whose cells are flat in the direction that multigrid can relax by lines. */
final class Strata {
  private final Random random;
  private final Draft draft;
  private final int stiff;

  private Strata(Random random, int longest) {
    this.random = random;
    draft = new Draft(random.ints(3, 2, longest).toArray());
    stiff = Job.of(draft.problem(), Options.DEFAULT).layout().across();
  }

  static Problem random(Random random, int longest) {
    var strata = new Strata(random, longest);
    strata.flatten();
    strata.addMaterial();
    strata.addAnchors();
    Draft draft = strata.draft;
    double[] noise = draft.values((_, _, _) -> random.nextGaussian());
    double[] f = new Reference(draft.problem()).centred(noise);
    return draft.withF((x, y, z) -> f[draft.index(x, y, z)]).problem();
  }

  private void flatten() {
    Axis[] axes = draft.grid.axes().toArray(Axis[]::new);
    double height = Math.pow(10, -random.nextDouble(0.3, 4));
    double spread = random.nextBoolean() ? 1 : 10;
    axes[stiff] =
        Axis.stretched(
            0,
            random
                .doubles(draft.grid.cells(stiff))
                .map(r -> height * Math.pow(spread, -r))
                .toArray());
    draft.grid = new Grid(Arrays.asList(axes), false);
  }

  private void addMaterial() {
    double contrast = Math.pow(10, random.nextInt(7));
    double[] beds =
        random.doubles(draft.grid.cells(stiff)).map(r -> Math.pow(contrast, r)).toArray();
    double open = random.nextInt(3) == 0 ? random.nextDouble(0.7, 1) : 1;
    Draft.Rule k =
        switch (random.nextInt(6)) {
          case 0 -> (_, _, _) -> 1;
          case 1 -> (x, y, z) -> beds[List.of(x, y, z).get(stiff)];
          case 2 -> (x, y, z) -> Math.exp(Math.sin(0.4 * x) + Math.cos(0.3 * y + 0.5 * z));
          case 3 -> (x, y, z) -> x / 2 == 1 && y / 4 == 0 && z / 2 == 1 ? contrast : 1;
          case 4 -> (x, y, z) -> (x + 2 * y + 3 * z) / 9 == 2 ? 0 : 1;
          default -> (_, _, _) -> random.nextDouble(1, 3);
        };
    draft.withK((x, y, z) -> random.nextDouble() < open ? k.at(x, y, z) : 0);
  }

  private void addAnchors() {
    for (int axis = 0; axis < 3; axis++) {
      switch (random.nextInt(12)) {
        case 0 -> draft.both(axis, new Side.Periodic());
        case 1, 2, 3 -> draft.with(Face.of(axis, false), Draft.value(random.nextGaussian()));
        case 4 -> draft.with(Face.of(axis, true), new Side.Transfer(constant(1e-3), constant(2)));
        default -> {}
      }
    }
    if (random.nextInt(4) == 0) {
      draft.fixed =
          draft.field((_, _, _) -> random.nextInt(150) == 0 ? random.nextGaussian() : Double.NaN);
    }
    if (random.nextInt(6) == 0) {
      draft.c = constant(Math.pow(10, -random.nextInt(7)));
    }
  }
}
