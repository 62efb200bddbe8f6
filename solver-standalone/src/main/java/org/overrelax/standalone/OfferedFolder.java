package org.overrelax.standalone;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Splice;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.read.DataFiles;
import org.overrelax.core.read.Dataset;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.Offer;

/**
 * A folder with the fields of a range of planes, which jobs may use but not take away. Its solver
 * holds every job to the terms itself, and does not trust the coordinator to.
 *
 * @param shape that of each field
 */
public record OfferedFolder(Path folder, Offer terms, Box shape, Map<String, Field> fields) {
  /** A job asks what the offer does not allow. The message tells nothing of the data. */
  static final class Breach extends RuntimeException {
    Breach(String message) {
      super(message);
    }
  }

  /** Offers those of k.npy, c.npy, f.npy, fixed.npy and guess.npy that the folder holds. */
  public static OfferedFolder open(Path folder, int axis, int first, boolean consent) {
    var fields = new TreeMap<String, Field>();
    Box shape = null;
    for (String name : Splice.FIELDS) {
      Path file = folder.resolve(name + ".npy");
      if (Files.exists(file)) {
        Dataset array = DataFiles.open(file);
        if (shape != null && !shape.equals(array.shape())) {
          throw new BadInputException(file + " differs in shape from the offer's other fields");
        }
        shape = array.shape();
        fields.put(name, shifted(array.stored(), axis, first));
      }
    }
    if (shape == null || !Files.isWritable(folder)) {
      throw new BadInputException(
          folder + " must be writable, and hold a .npy file for one of " + Splice.FIELDS);
    }
    var terms =
        Offer.newBuilder()
            .setName(String.valueOf(folder.toAbsolutePath().normalize().getFileName()))
            .setAxis(axis)
            .setFrom(first)
            .setTo(first + shape.size(axis))
            .addAllFields(fields.keySet())
            .setConsent(consent);
    return new OfferedFolder(folder, terms.build(), shape, fields);
  }

  /** The file's values, at their place in the whole grid. Jobs read them one plane at a time. */
  private static Field shifted(Field values, int axis, int first) {
    return (plane, into) -> values.read(plane.layer(axis, plane.start(axis) - first), into);
  }

  Shelf shelf(Job job, Supplier<Assignment> assignment, Shelf remote) {
    int part = assignment.get().getPart();
    List<Integer> slab = assignment.get().getCutsList().subList(part, part + 2);
    if (job.cutAxis() != terms.getAxis() || !slab.equals(List.of(terms.getFrom(), terms.getTo()))) {
      throw breach("its slab is not the offered planes");
    }
    for (int axis = 0; axis < 3; axis++) {
      if (axis != terms.getAxis() && job.grid().cells(axis) != shape.size(axis)) {
        throw breach(
            "its grid has %d cells on the %c axis, and the fields %d"
                .formatted(job.grid().cells(axis), "xyz".charAt(axis), shape.size(axis)));
      }
    }
    boolean shallow =
        job.options().method() == Method.SOR && job.options().overlap().equals(OptionalInt.of(1));
    if (!shallow && !terms.getConsent()) {
      throw breach("without the owner's consent it must use plain SOR with an overlap of 1");
    }
    return new HomeShelf(this, assignment, remote);
  }

  private Breach breach(String why) {
    return new Breach("the offer '" + terms.getName() + "' refuses the job: " + why);
  }
}
