package org.overrelax.core.sample;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Supply;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Region;

/**
 * A solution with the materials that it lies in.
 *
 * @param k one field for all axes, or one for each
 * @param conductor positive at the cells that hold their value up to their faces
 */
public record Specimen(Job job, Field u, List<Field> k, Field conductor) {
  public static Specimen of(Result result, Problem problem) {
    var regions = problem.regions();
    Field conductor =
        hasConductors(result.job())
            ? problem
                .membership()
                .map(region -> region > 0 && regions.get((int) region - 1).conductor() ? 1 : 0)
            : Field.Constant.ZERO;
    return new Specimen(result.job(), result.solution(), problem.k(), conductor);
  }

  /** Empty unless the materials are uniform, since a result holds none of its problem's arrays. */
  public static Optional<Specimen> of(Result result) {
    Job job = result.job();
    var supplies =
        IntStream.range(0, job.grid().dimensions())
            .mapToObj(axis -> job.supply(Quantity.k(axis)))
            .toList();
    if (hasConductors(job) || supplies.stream().anyMatch(Supply::varies)) {
      return Optional.empty();
    }
    List<Field> k =
        supplies.stream().<Field>map(supply -> new Field.Constant(supply.constant())).toList();
    boolean isotropic = k.stream().distinct().count() == 1;
    return Optional.of(
        new Specimen(job, result.solution(), isotropic ? k.subList(0, 1) : k, Field.Constant.ZERO));
  }

  private static boolean hasConductors(Job job) {
    return job.regions().stream().anyMatch(Region::conductor);
  }
}
