package org.overrelax.core.job;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.function.DoublePredicate;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Side;

/**
 * A side's condition in numbers: the flow in, per unit area, is {@code flux + transfer * (ambient -
 * u)}. A given value is an infinite transfer. Each array holds one number, or one for each cell of
 * the face in array order.
 */
public record Wall(
    boolean periodic,
    ImmutableDoubleArray transfer,
    ImmutableDoubleArray ambient,
    ImmutableDoubleArray flux) {
  private static final ImmutableDoubleArray ZERO = ImmutableDoubleArray.of(0);

  static Wall of(Side side, Face face, Grid grid) {
    var sampler = new Sampler(face, face.cells(grid));
    return switch (side) {
      case Side.Insulated _ -> new Wall(false, ZERO, ZERO, ZERO);
      case Side.Periodic _ -> new Wall(true, ZERO, ZERO, ZERO);
      case Side.Flux(Field flux) -> new Wall(false, ZERO, ZERO, sampler.finite("flux", flux));
      case Side.Value(Field value) ->
          new Wall(
              false,
              ImmutableDoubleArray.of(Double.POSITIVE_INFINITY),
              sampler.finite("value", value),
              ZERO);
      case Side.Transfer(Field transfer, Field ambient) ->
          new Wall(
              false,
              sampler.sample("transfer", transfer, v -> v >= 0, "zero or positive"),
              sampler.finite("ambient", ambient),
              ZERO);
    };
  }

  /** Whether anything crosses this side to the outside. */
  public boolean isOpen() {
    return !transfer.equals(ZERO) || !flux.equals(ZERO);
  }

  public static double at(ImmutableDoubleArray values, int cell) {
    return values.get(values.length() == 1 ? 0 : cell);
  }

  private record Sampler(Face face, Box cells) {
    ImmutableDoubleArray finite(String name, Field field) {
      return sample(name, field, Double::isFinite, "a finite number");
    }

    ImmutableDoubleArray sample(String name, Field field, DoublePredicate valid, String rule) {
      Box box = field instanceof Field.Constant ? new Box(0, 0, 0, 1, 1, 1) : cells;
      double[] values = new double[Math.toIntExact(box.cellCount())];
      field.read(box, values);
      for (double value : values) {
        if (!valid.test(value)) {
          throw new BadInputException(
              Inputs.prefix(field)
                  + "the %s on %s is %s; make it %s".formatted(name, face.key(), value, rule));
        }
      }
      return ImmutableDoubleArray.copyOf(values);
    }
  }
}
