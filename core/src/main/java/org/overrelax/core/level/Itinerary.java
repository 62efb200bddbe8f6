package org.overrelax.core.level;

import static org.overrelax.core.kernel.Stencil.BLOCK;

import java.lang.foreign.MemorySegment;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Stretch;

/**
 * The stretches in which the kernels cross one plane. They pass over blocks with no unknowns.
 *
 * @param runs the address of an int for each block, as {@link Coefficients#findRuns} gives
 * @param gaps whether any block is passed over
 */
record Itinerary(Stretches uniform, Stretches mixed, long runs, boolean gaps) {
  /** A list of {@link Stretch} records. */
  static final class Stretches {
    private final long address;

    /** The first record of each half row, in the order of their elements. */
    private final int[] starts;

    private Stretches(long address, int[] starts) {
      this.address = address;
      this.starts = starts;
    }

    long at(int halfRow) {
      return address + (long) Stretch.BYTES * starts[halfRow];
    }
  }

  /** One thread's means of planning them. */
  static final class Planner {
    /** A shorter run does not repay the start of a loop. */
    private static final int SHORTEST_RUN = 3;

    private final int rows;
    private final int perRow;
    private final Memory memory;
    private final int[] runs;
    private final int[] uniform;
    private final int[] mixed;
    private int uniformCount;
    private int mixedCount;
    private boolean gaps;

    Planner(Shape shape, Memory memory) {
      this.memory = memory;
      rows = shape.rows();
      perRow = shape.halfRow() / BLOCK;
      runs = new int[shape.blocks()];
      uniform = new int[shape.blocks() / SHORTEST_RUN * Stretch.FIELDS];
      mixed = new int[shape.blocks() * Stretch.FIELDS];
    }

    Itinerary plan(Coefficients plane) {
      plane.findRuns(runs);
      uniformCount = 0;
      mixedCount = 0;
      gaps = false;
      int[] uniformStarts = new int[2 * rows + 1];
      int[] mixedStarts = new int[2 * rows + 1];
      for (int halfRow = 0; halfRow < 2 * rows; halfRow++) {
        planRow(plane, halfRow * perRow, (halfRow / rows + halfRow % rows) % 2 == 0 ? -1 : 1);
        uniformStarts[halfRow + 1] = uniformCount;
        mixedStarts[halfRow + 1] = mixedCount;
      }
      return new Itinerary(
          new Stretches(keep(uniform, uniformCount * Stretch.FIELDS), uniformStarts),
          new Stretches(keep(mixed, mixedCount * Stretch.FIELDS), mixedStarts),
          keep(runs, runs.length),
          gaps);
    }

    private void planRow(Coefficients plane, int first, int step) {
      for (int block = first, length; block < first + perRow; block += length) {
        length = runs[block] < SHORTEST_RUN ? 1 : runs[block];
        if (plane.isVacant(block * BLOCK)) {
          gaps = true;
        } else if (length > 1) {
          plane.describe(block, length, step, uniform, Stretch.FIELDS * uniformCount++);
        } else {
          plane.describe(block, length, step, mixed, Stretch.FIELDS * mixedCount++);
        }
      }
    }

    private long keep(int[] values, int count) {
      return memory.copy(MemorySegment.ofArray(values).asSlice(0, 4L * count));
    }
  }
}
