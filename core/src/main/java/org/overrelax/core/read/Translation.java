package org.overrelax.core.read;

import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Scan;
import org.overrelax.core.problem.Words;

/** A field whose value at a cell follows from the number that a file stores there. */
public final class Translation implements Field {
  private static final int MEMO_BITS = 10;
  private static final int LISTED = 12;

  private final Dataset data;
  private final DoubleFunction<OptionalDouble> rule;
  private final String mend;

  // An image holds few distinct numbers, so the rule is asked about each just once.
  private final double[] asked = new double[1 << MEMO_BITS];
  private final double[] answers = new double[1 << MEMO_BITS];

  private Translation(Dataset data, double gap, DoubleFunction<OptionalDouble> rule, String mend) {
    this.data = data;
    this.rule = stored -> data.isGap(stored) ? OptionalDouble.of(gap) : rule.apply(stored);
    this.mend = mend;
    Arrays.fill(asked, Double.NaN);
  }

  /** The file's numbers, with {@code gap} where it has no data. */
  public static Field numbers(Dataset data, double gap) {
    boolean asStored = data.noData().isEmpty() && data.coding().equals(Coding.Scaled.PLAIN);
    return asStored ? data.stored() : numbers(data, gap, number -> number);
  }

  /** A function of the file's numbers. */
  public static Field numbers(Dataset data, double gap, DoubleUnaryOperator function) {
    return new Translation(
        data,
        gap,
        stored -> {
          var number = data.coding().number(stored);
          return number.isPresent()
              ? OptionalDouble.of(function.applyAsDouble(number.getAsDouble()))
              : number;
        },
        "say what each colour stands for, as in values = { \"#ff0000\" = 1, default = 0 }");
  }

  /** The value of the first label that picks a cell. Without one, or a default, it is a fault. */
  public static Field table(
      Dataset data, double gap, Map<Label, Double> values, OptionalDouble otherwise) {
    return new Translation(
        data,
        gap,
        stored -> {
          for (var entry : values.entrySet()) {
            if (entry.getKey().picks(data, stored)) {
              return OptionalDouble.of(entry.getValue());
            }
          }
          return otherwise;
        },
        "add it to the table of values, or add a default");
  }

  /** Lists a file's distinct numbers or colours, for a message. */
  public static String contents(Dataset data) {
    var found = new TreeSet<Double>();
    Scan.over(
        data.stored(),
        data.shape(),
        (_, values, count) -> {
          for (int i = 0; i < count; i++) {
            if ((i == 0 || values[i] != values[i - 1]) && found.size() <= LISTED) {
              found.add(values[i]);
            }
          }
        });
    String list =
        found.stream().limit(LISTED).map(data.coding()::describe).collect(Collectors.joining(", "));
    return found.size() > LISTED ? list + " and more" : list;
  }

  @Override
  public synchronized void read(Box box, double[] into) {
    data.stored().read(box, into);
    for (int i = 0, count = (int) box.cellCount(); i < count; i++) {
      double stored = into[i];
      int slot =
          (int)
              ((Double.doubleToRawLongBits(stored) * 0x9e3779b97f4a7c15L)
                  >>> (Long.SIZE - MEMO_BITS));
      if (asked[slot] != stored) {
        answers[slot] = answer(stored, box, i);
        asked[slot] = stored;
      }
      into[i] = answers[slot];
    }
  }

  private double answer(double stored, Box box, int index) {
    return rule.apply(stored)
        .orElseThrow(() ->
            new BadInputException(
                "%s: %s holds %s; %s"
                    .formatted(
                        data.file(),
                        Words.cell(box.cell(index), data.dimensions()),
                        data.coding().describe(stored),
                        mend)));
  }

  @Override
  public String origin() {
    return data.file().toString();
  }
}
