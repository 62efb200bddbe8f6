package org.overrelax.core.job;

import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;

/**
 * A job's inputs with some fields filled in after it was submitted, from an earlier job's result or
 * from files that stay with their owner. The new values are checked like any others.
 */
public final class Splice implements PlaneSource {
  /** The fields that can be filled in. A k holds for every axis. */
  public static final List<String> FIELDS = List.of("k", "c", "f", "fixed", "guess");

  private final PlaneSource submitted;
  private final MemorySegment record;
  private final PlaneSource spliced;

  /** The job's problem must have been given {@link #room} for these fields. */
  public Splice(Job job, PlaneSource submitted, Map<String, Field> fields) {
    this.submitted = submitted;
    record = MemorySegment.ofArray(new double[job.inputArrays() * job.cellsPerPlane()]);
    var arrays = new HashMap<Integer, Field>();
    for (Quantity quantity : Quantity.values()) {
      Supply supply = job.supply(quantity);
      Field given = fields.get(nameOf(quantity));
      if (given != null && !supply.varies()) {
        throw new BadInputException("the job has no room for the field " + nameOf(quantity));
      }
      if (supply.varies()) {
        Field kept = array(job, supply.array());
        arrays.putIfAbsent(supply.array(), given == null ? kept : distinct(given));
      }
    }
    Function<Quantity, Field> field =
        q ->
            arrays.getOrDefault(
                job.supply(q).array(), new Field.Constant(job.supply(q).constant()));
    spliced =
        job.inputs(
            new Problem(
                job.grid(),
                IntStream.range(0, job.grid().dimensions())
                    .mapToObj(Quantity::k)
                    .map(field)
                    .toList(),
                field.apply(Quantity.C),
                field.apply(Quantity.F),
                field.apply(Quantity.FIXED),
                Map.of(),
                job.regions(),
                field.apply(Quantity.MEMBERSHIP),
                Optional.of(field.apply(Quantity.GUESS))));
  }

  /** The same problem, but each named field travels as an array of its own. */
  public static Problem room(Problem problem, Collection<String> names) {
    for (String name : names) {
      if (!FIELDS.contains(name)) {
        throw new BadInputException(
            "there is no field '%s'; choose from %s".formatted(name, String.join(", ", FIELDS)));
      }
    }
    Function<Quantity, Field> field =
        q -> names.contains(nameOf(q)) ? distinct(q.of(problem)) : q.of(problem);
    return new Problem(
        problem.grid(),
        IntStream.range(0, problem.k().size()).mapToObj(Quantity::k).map(field).toList(),
        field.apply(Quantity.C),
        field.apply(Quantity.F),
        field.apply(Quantity.FIXED),
        problem.sides(),
        problem.regions(),
        problem.membership(),
        names.contains("guess") ? Optional.of(field.apply(Quantity.GUESS)) : problem.guess());
  }

  @Override
  public synchronized void read(int plane, MemorySegment into) {
    submitted.read(plane, record);
    spliced.read(plane, into);
  }

  /** One array of the plane that was read last. */
  private Field array(Job job, int index) {
    long bytes = job.solutionBytesPerPlane();
    Field plane = job.solution(record.asSlice(index * bytes, bytes));
    return (box, into) -> plane.read(box.layer(job.cutAxis(), 0), into);
  }

  private static String nameOf(Quantity quantity) {
    return switch (quantity) {
      case KX, KY, KZ -> "k";
      case C -> "c";
      case F -> "f";
      case FIXED -> "fixed";
      case GUESS -> "guess";
      case MEMBERSHIP -> "membership";
    };
  }

  /** The same values in a field that is neither constant nor equal to any other. */
  private static Field distinct(Field field) {
    return field.from(field.origin());
  }
}
