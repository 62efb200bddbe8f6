package org.overrelax.core.analysis;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Region;
import org.overrelax.core.problem.Scan;
import org.overrelax.core.problem.Side;

/** A problem's conductors and dielectrics, rid of its voltages and charges. */
record Electrodes(Problem problem) {
  private static final Field ZERO = new Field.Constant(0);

  Electrodes {
    if (!problem.c().equals(ZERO)) {
      throw new BadInputException("a capacitance needs c = 0; remove c from the problem");
    }
    if (problem.regions().stream().noneMatch(Region::conductor)) {
      throw new BadInputException("the problem has no conductor; give a region a value");
    }
  }

  /** Their places among the problem's regions. */
  List<Integer> conductors() {
    return IntStream.range(0, problem.regions().size())
        .filter(i -> problem.regions().get(i).conductor())
        .boxed()
        .toList();
  }

  /** A lone conductor holds a charge only against a side or other fixed cells. */
  void requireGround() {
    if (conductors().size() > 1
        || problem.sides().values().stream()
            .anyMatch(side -> side instanceof Side.Value || side instanceof Side.Transfer)) {
      return;
    }
    Field grounded = charging(conductors().getFirst()).fixed().map(volts -> volts == 0 ? 1 : 0);
    if (Scan.histogram(grounded, problem.grid().box(), 2)[1] == 0) {
      throw new BadInputException(
          "one conductor has no capacitance without a ground; add a second, or give a side a value");
    }
  }

  /** One conductor at 1 V. The others, any fixed cells and the sides with a value are grounded. */
  Problem charging(int region) {
    Field fixed =
        (box, into) -> {
          problem.fixed().read(box, into);
          double[] owners = problem.membership().values(box);
          for (int i = 0; i < owners.length; i++) {
            into[i] = Double.isNaN(into[i]) ? Double.NaN : owners[i] == region + 1 ? 1 : 0;
          }
        };
    var sides =
        problem.sides().entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, side -> grounded(side.getValue())));
    return new Problem(
        problem.grid(),
        problem.k(),
        ZERO,
        ZERO,
        fixed,
        sides,
        problem.regions(),
        problem.membership(),
        Optional.empty());
  }

  /** The same conductors with every dielectric taken out. Inactive cells stay so. */
  Electrodes inVacuum() {
    List<Field> k = problem.k().stream().map(field -> field.map(Math::signum)).toList();
    return new Electrodes(
        new Problem(
            problem.grid(),
            k,
            ZERO,
            ZERO,
            problem.fixed(),
            problem.sides(),
            problem.regions(),
            problem.membership(),
            Optional.empty()));
  }

  private static Side grounded(Side side) {
    return switch (side) {
      case Side.Value _ -> new Side.Value(ZERO);
      case Side.Transfer(Field transfer, Field _) -> new Side.Transfer(transfer, ZERO);
      case Side.Flux _ -> new Side.Insulated();
      case Side.Insulated _, Side.Periodic _ -> side;
    };
  }
}
