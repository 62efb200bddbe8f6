package org.overrelax.core.job;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Region;
import org.overrelax.core.problem.Words;

/**
 * All that a solver must know of a problem, but for the arrays, which travel as one record a plane.
 *
 * @param supplies by {@link Quantity}
 * @param walls by {@link Face}
 */
public record Job(
    Grid grid,
    Layout layout,
    Options options,
    List<Supply> supplies,
    List<Wall> walls,
    List<Region> regions) {
  /** How records hold numbers. */
  public static final ValueLayout.OfDouble DOUBLE =
      ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  /** Offsets within a plane are ints: 5,000² cells in 3-D, or a row of as many in 2-D. */
  public static final int MAX_CELLS_PER_PLANE = 25_000_000;

  public Job {
    supplies = List.copyOf(supplies);
    walls = List.copyOf(walls);
    regions = List.copyOf(regions);
    long plane = paddedPlane(grid, layout);
    if (plane > MAX_CELLS_PER_PLANE + MAX_CELLS_PER_PLANE / 100) {
      throw new BadInputException(
          "the grid has %,d cells, and %,d of them in each plane; the most is %,d. Use fewer cells"
              .formatted(grid.cellCount(), plane, MAX_CELLS_PER_PLANE));
    }
  }

  public static Job of(Problem problem, Options options) {
    Grid grid = problem.grid();
    return new Job(
        grid,
        Layout.of(grid, options.cutAxis()),
        options,
        Arrays.stream(Quantity.values()).map(q -> Inputs.supply(problem, q)).toList(),
        Arrays.stream(Face.values()).map(face -> Wall.of(problem.side(face), face, grid)).toList(),
        problem.regions());
  }

  public byte[] toBytes() {
    return JobFormat.write(this);
  }

  /** Throws {@link BadInputException} if the bytes are not a job of a known version. */
  public static Job fromBytes(byte[] bytes) {
    return JobFormat.read(bytes);
  }

  public Supply supply(Quantity quantity) {
    return supplies.get(quantity.index());
  }

  public boolean hasGuess() {
    Supply guess = supply(Quantity.GUESS);
    return guess.varies() || !Double.isNaN(guess.constant());
  }

  public Wall wall(Face face) {
    return walls.get(2 * face.axis() + (face.upper() ? 1 : 0));
  }

  public int cutAxis() {
    return layout.cut();
  }

  public int planes() {
    return grid.cells(layout.cut());
  }

  public int cellsPerPlane() {
    return grid.cells(layout.along()) * grid.cells(layout.across());
  }

  /** How many arrays a plane's input record holds; none when every field is constant. */
  public int inputArrays() {
    return 1 + supplies.stream().mapToInt(Supply::array).max().orElseThrow();
  }

  public long inputBytesPerPlane() {
    return inputArrays() * solutionBytesPerPlane();
  }

  public long stateBytesPerPlane() {
    return (options.method() == Method.SOR ? 1 : 2) * solutionBytesPerPlane();
  }

  public long solutionBytesPerPlane() {
    return (long) cellsPerPlane() * Double.BYTES;
  }

  /**
   * The memory that a part with so many planes needs, with shallow overlaps. Multigrid can take up
   * to twice this where k jumps by decades from each cell to the next.
   */
  public long bytesNeeded(int planes) {
    boolean stretched = !grid.axes().stream().allMatch(Axis::isUniform);
    boolean varies =
        stretched
            || grid.axisymmetric()
            || Stream.of(Quantity.KX, Quantity.KY, Quantity.KZ, Quantity.C)
                .anyMatch(quantity -> supply(quantity).varies());
    // Where the cells' shape changes across the grid, most coarse nodes are irregular.
    int perCell =
        options.method() == Method.SOR ? (varies ? 64 : 20) : stretched ? 320 : varies ? 140 : 64;
    // The threads' buffers are a plane each, which tells on a grid of few and large planes.
    int buffers = options.method() == Method.SOR ? 700 : 1400;
    return planes == 0 ? 0 : ((planes + 4L) * perCell + buffers) * paddedPlane(grid, layout);
  }

  private static long paddedPlane(Grid grid, Layout layout) {
    return (grid.cells(layout.along()) + 15L) / 16 * 16 * grid.cells(layout.across());
  }

  /** The problem's input records. Reading one throws {@link BadInputException} at a bad value. */
  public PlaneSource inputs(Problem problem) {
    return new Inputs(this, problem);
  }

  /** The solution records of all the planes, end to end, seen in the problem's own axes. */
  public Field solution(MemorySegment planes) {
    long[] stride = new long[3];
    stride[layout.along()] = 1;
    stride[layout.across()] = grid.cells(layout.along());
    stride[layout.cut()] = cellsPerPlane();
    return (Box box, double[] into) -> {
      int next = 0;
      for (int z = box.z(); z < box.z() + box.nz(); z++) {
        for (int y = box.y(); y < box.y() + box.ny(); y++, next += box.nx()) {
          long first = box.x() * stride[0] + y * stride[1] + z * stride[2];
          if (stride[0] == 1) {
            MemorySegment.copy(planes, DOUBLE, first * Double.BYTES, into, next, box.nx());
          } else {
            for (int i = 0; i < box.nx(); i++) {
              into[next + i] = planes.getAtIndex(DOUBLE, first + i * stride[0]);
            }
          }
        }
      }
    };
  }

  /** Names a cell in a message, by its indices from 0. */
  public String describeCell(int... cell) {
    return Words.cell(cell, grid.dimensions());
  }
}
