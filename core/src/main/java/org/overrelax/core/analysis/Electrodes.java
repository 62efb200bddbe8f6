package org.overrelax.core.analysis;

import static org.overrelax.core.problem.Field.Constant.ZERO;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;

/**
 * A problem's conductors and dielectrics, rid of its voltages and charges.
 *
 * @param wiring as {@link Wiring#checked} gives it
 */
record Electrodes(Problem problem, Field wiring) {

  Electrodes(Problem problem) {
    this(problem, Wiring.checked(problem));
    if (!problem.c().equals(ZERO)) {
      throw new BadInputException("a capacitance needs c = 0; remove c from the problem");
    }
    if (conductors().isEmpty()) {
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

  /** One conductor at 1 V. The others, any fixed cells and the sides with a value are grounded. */
  Problem charging(int region) {
    return charging(region, problem.k());
  }

  /** The same with every dielectric taken out. Inactive cells stay so. */
  Problem chargingInVacuum(int region) {
    return charging(region, problem.k().stream().map(field -> field.map(Math::signum)).toList());
  }

  private Problem charging(int region, List<Field> k) {
    Field fixed =
        wiring.map(owner -> owner == Wiring.FREE ? Double.NaN : owner == region + 1 ? 1 : 0);
    var sides =
        problem.sides().entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, side -> grounded(side.getValue())));
    return new Problem(
        problem.grid(),
        k,
        ZERO,
        ZERO,
        fixed,
        sides,
        problem.regions(),
        problem.membership(),
        Optional.empty());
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
