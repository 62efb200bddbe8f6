package org.overrelax.core.job;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;

/** Reads a problem's fields into input records, and refuses values that no solver could use. */
final class Inputs implements PlaneSource {
  // Beyond these, k's reciprocal or a cell's sum of links would overflow.
  private static final double LEAST_K = 1e-300;
  private static final double MOST_K = 1e300;

  private final Job job;
  private final Problem problem;
  private final List<Field> arrays;
  private final List<double[]> buffers = new ArrayList<>();

  Inputs(Job job, Problem problem) {
    this.job = job;
    this.problem = problem;
    arrays = arrays(problem);
  }

  /** The fields that vary, each once, in the order of the input record. */
  static List<Field> arrays(Problem problem) {
    var arrays = new ArrayList<Field>();
    for (Quantity quantity : Quantity.values()) {
      Field field = quantity.of(problem);
      if (!(field instanceof Field.Constant) && !arrays.contains(field)) {
        arrays.add(field);
      }
    }
    return arrays;
  }

  static Supply supply(Problem problem, Quantity quantity) {
    Field field = quantity.of(problem);
    if (field instanceof Field.Constant(double value)) {
      if (!allows(quantity, value, problem)) {
        throw refusal(quantity, field, value, "");
      }
      return new Supply(-1, value);
    }
    return new Supply(arrays(problem).indexOf(field), 0);
  }

  @Override
  public synchronized void read(int plane, MemorySegment into) {
    Box box = job.grid().box().layer(job.cutAxis(), plane);
    int cells = job.cellsPerPlane();
    for (int i = 0; i < arrays.size(); i++) {
      if (buffers.size() == i) {
        buffers.add(new double[cells]);
      }
      arrays.get(i).read(box, buffers.get(i));
    }
    for (Quantity quantity : Quantity.values()) {
      check(quantity, box);
    }
    for (int i = 0; i < arrays.size(); i++) {
      double[] rows = job.layout().toRows(box, buffers.get(i));
      MemorySegment.copy(rows, 0, into, Job.DOUBLE, (long) i * cells * Double.BYTES, cells);
    }
  }

  private void check(Quantity quantity, Box box) {
    Supply supply = job.supply(quantity);
    boolean checkedAsKx =
        (quantity == Quantity.KY || quantity == Quantity.KZ)
            && supply.equals(job.supply(Quantity.KX));
    if (!supply.varies() || checkedAsKx) {
      return;
    }
    double[] values = buffers.get(supply.array());
    for (int cell = 0; cell < values.length; cell++) {
      if (!allows(quantity, values[cell], problem) && matters(quantity, cell)) {
        throw refusal(
            quantity,
            quantity.of(problem),
            values[cell],
            " at " + job.describeCell(box.cell(cell)));
      }
    }
  }

  private static boolean allows(Quantity quantity, double value, Problem problem) {
    return switch (quantity) {
      case KX, KY, KZ -> value == 0 || (value >= LEAST_K && value <= MOST_K);
      case C -> value >= 0 && value <= Double.MAX_VALUE;
      case F -> Double.isFinite(value);
      case FIXED, GUESS -> !Double.isInfinite(value);
      case MEMBERSHIP -> value >= 0 && value <= problem.regions().size();
    };
  }

  /** Only free cells use c, f and the guess, so files may hold anything elsewhere. */
  private boolean matters(Quantity quantity, int cell) {
    boolean free =
        Double.isNaN(at(Quantity.FIXED, cell))
            && at(Quantity.KX, cell) + at(Quantity.KY, cell) + at(Quantity.KZ, cell) > 0;
    return free
        || !(quantity == Quantity.C || quantity == Quantity.F || quantity == Quantity.GUESS);
  }

  private double at(Quantity quantity, int cell) {
    Supply supply = job.supply(quantity);
    return supply.varies() ? buffers.get(supply.array())[cell] : supply.constant();
  }

  private static BadInputException refusal(
      Quantity quantity, Field field, double value, String place) {
    String name = quantity.name().toLowerCase(Locale.ROOT);
    String fault =
        switch (quantity) {
          case KX, KY, KZ ->
              value > 0 && Double.isFinite(value)
                  ? "k is %s%s; keep it between 1e-300 and 1e300, or make it 0 for an inactive cell"
                  : "k is %s%s; make it positive and finite, or 0 or a no_data value for an inactive cell";
          case C -> "c is %s%s; make it zero or positive, and finite";
          case F -> "f is %s%s; make it a finite number";
          case FIXED, GUESS -> name + " is %s%s; make it a finite number, or NaN for none";
          case MEMBERSHIP -> "region number %s%s is not in the list of regions";
        };
    return new BadInputException(prefix(field) + fault.formatted(value, place));
  }

  static String prefix(Field field) {
    return field.origin().isEmpty() ? "" : field.origin() + ": ";
  }
}
