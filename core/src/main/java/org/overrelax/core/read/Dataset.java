package org.overrelax.core.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/**
 * An array in a file. Opening one reads only as much as tells its shape.
 *
 * @param stored the numbers as the file holds them
 * @param noData the stored numbers that the file declares to be gaps
 */
public record Dataset(
    Path file,
    int dimensions,
    Box shape,
    Field stored,
    Coding coding,
    List<Double> noData,
    Optional<MapFrame> frame) {
  /** Where a map's cells lie: their widths, and the lower left corner. */
  public record MapFrame(double width, double height, double west, double south) {}

  public Dataset {
    stored = stored.from(file.toString());
  }

  Dataset(Path file, int dimensions, Box shape, Field stored) {
    this(file, dimensions, shape, stored, Coding.Scaled.PLAIN, List.of(), Optional.empty());
  }

  /** The same array with more numbers declared to be gaps. */
  public Dataset withNoData(List<Double> more) {
    var all = Stream.concat(noData.stream(), more.stream()).toList();
    return new Dataset(file, dimensions, shape, stored, coding, all, frame);
  }

  /** The same file, its numbers rearranged. */
  public Dataset arranged(int newDimensions, Box newShape, Field values) {
    return new Dataset(file, newDimensions, newShape, values, coding, noData, frame);
  }

  public boolean isGap(double value) {
    for (double gap : noData) {
      if (Double.compare(gap, value) == 0 || isNear(gap, value)) {
        return true;
      }
    }
    return false;
  }

  /** A number typed as -9999.9 is stored in a single-precision file as the nearest float. */
  static boolean isNear(double typed, double stored) {
    return Math.abs(stored - typed) <= 0x1p-23 * Math.min(Math.abs(typed), Math.abs(stored));
  }
}
