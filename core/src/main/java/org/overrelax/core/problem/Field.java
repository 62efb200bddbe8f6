package org.overrelax.core.problem;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;

/** A number for each cell, produced a box at a time so that no grid need be held whole. */
@FunctionalInterface
public interface Field {
  /**
   * Puts a box's values at the start of {@code into}, x fastest and z slowest. Several threads may
   * call this at once.
   */
  void read(Box box, double[] into);

  /** A box's values in a new array. */
  default double[] values(Box box) {
    double[] values = new double[Math.toIntExact(box.cellCount())];
    read(box, values);
    return values;
  }

  /** Where the values come from, such as a file's name, for messages. May be empty. */
  default String origin() {
    return "";
  }

  /** The same values, said in messages to come from somewhere else. */
  default Field from(String origin) {
    Field values = this;
    return new Field() {
      @Override
      public void read(Box box, double[] into) {
        values.read(box, into);
      }

      @Override
      public String origin() {
        return origin;
      }
    };
  }

  /** A function of this field, cell by cell. */
  default Field map(DoubleUnaryOperator function) {
    Field mapped =
        (box, into) -> {
          read(box, into);
          for (int i = 0, count = (int) box.cellCount(); i < count; i++) {
            into[i] = function.applyAsDouble(into[i]);
          }
        };
    return mapped.from(origin());
  }

  /** The values of the cells in {@code extent}, in array order. The array is not copied. */
  static Field of(Box extent, double[] values) {
    if (values.length != extent.cellCount()) {
      throw new BadInputException(
          "an array has %,d values for %,d cells".formatted(values.length, extent.cellCount()));
    }
    return (box, into) -> {
      for (int z = box.z(); z < box.end(2); z++) {
        for (int y = box.y(); y < box.end(1); y++) {
          System.arraycopy(
              values, extent.index(box.x(), y, z), into, box.index(box.x(), y, z), box.nx());
        }
      }
    };
  }

  /** A field that is made at its first read, so that a job refused sooner never pays for it. */
  static Field lazy(Supplier<Field> maker) {
    Supplier<Field> made = Suppliers.memoize(maker::get);
    return (box, into) -> made.get().read(box, into);
  }

  /** The same value everywhere. Solvers are sent the number, not an array. */
  record Constant(double value) implements Field {
    public static final Field ZERO = new Constant(0);

    /** As the fixed values, it leaves every cell free. */
    public static final Field NAN = new Constant(Double.NaN);

    @Override
    public void read(Box box, double[] into) {
      Arrays.fill(into, 0, Math.toIntExact(box.cellCount()), value);
    }
  }
}
