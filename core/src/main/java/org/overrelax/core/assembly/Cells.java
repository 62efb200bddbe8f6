package org.overrelax.core.assembly;

import java.util.Arrays;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.level.IntList;
import org.overrelax.core.level.Runs;
import org.overrelax.core.problem.Region;

/** The materials of one plane, row by row. */
final class Cells {
  /** By direction. Infinite in a conductor. */
  final double[][] k = new double[3][];

  /** By direction: half of 1 / k in a free cell, and infinite elsewhere, so that links vanish. */
  final double[][] resistivity = new double[3][];

  final double[] fixed;
  final double[] membership;
  final boolean[] free;
  final IntList fixedCells = new IntList();

  /** The grid's own index of the plane. */
  int plane;

  private final InputPlanes inputs;
  private final Job job;
  private final boolean[] distinct = new boolean[3];
  private final boolean hasConductors;
  private final boolean varies;
  private boolean stale = true;

  Cells(InputPlanes inputs) {
    this.inputs = inputs;
    job = inputs.geometry.job;
    hasConductors = job.regions().stream().anyMatch(Region::conductor);
    boolean varies =
        job.supply(Quantity.FIXED).varies() || job.supply(Quantity.MEMBERSHIP).varies();
    for (int direction = 0; direction < 3; direction++) {
      int twin = 0;
      while (!job.supply(quantity(twin)).equals(job.supply(quantity(direction)))) {
        twin++;
      }
      distinct[direction] = twin == direction;
      k[direction] = distinct[direction] ? conductivities(direction) : k[twin];
      resistivity[direction] =
          distinct[direction] ? new double[job.cellsPerPlane()] : resistivity[twin];
      varies |= job.supply(quantity(direction)).varies();
    }
    this.varies = varies;
    fixed = inputs.buffer(Quantity.FIXED);
    membership = inputs.buffer(Quantity.MEMBERSHIP);
    free = new boolean[fixed.length];
  }

  /** Conductors overwrite their cells' k. */
  private double[] conductivities(int direction) {
    double[] buffer = inputs.buffer(quantity(direction));
    return hasConductors ? buffer.clone() : buffer;
  }

  private Quantity quantity(int direction) {
    return Quantity.k(job.layout().axis(direction));
  }

  /** Takes a plane's index in the window. */
  void load(int index) {
    plane = inputs.window.wrap(index);
    if (!stale) {
      return;
    }
    stale = varies;
    inputs.load(Quantity.FIXED, index, fixed);
    inputs.load(Quantity.MEMBERSHIP, index, membership);
    for (int direction = 0; direction < 3; direction++) {
      if (distinct[direction]) {
        if (hasConductors) {
          Arrays.fill(k[direction], job.supply(quantity(direction)).constant());
        }
        inputs.load(quantity(direction), index, k[direction]);
      }
    }
    fixedCells.clear();
    for (int cell = 0, end; cell < free.length; cell = end) {
      int run = Runs.length(fixed, cell, run(k, cell, free.length - cell));
      end = run > 0 ? cell + run : Math.min(cell + Runs.SHORTEST, free.length);
      if (run > 0 && Double.isNaN(fixed[cell])) {
        classify(cell, cell + 1);
        repeat(cell, end);
      } else {
        classify(cell, end);
      }
    }
    for (int i = 0; i < fixedCells.size(); i++) {
      int cell = fixedCells.get(i);
      int region = (int) membership[cell];
      for (int direction = 0; direction < 3; direction++) {
        resistivity[direction][cell] = Double.POSITIVE_INFINITY;
        if (region > 0 && job.regions().get(region - 1).conductor()) {
          k[direction][cell] = Double.POSITIVE_INFINITY;
        }
      }
    }
  }

  private void classify(int from, int to) {
    for (int cell = from; cell < to; cell++) {
      if (Double.isNaN(fixed[cell])) {
        free[cell] = k[0][cell] + k[1][cell] + k[2][cell] > 0;
      } else {
        free[cell] = false;
        fixedCells.add(cell);
      }
    }
    for (int direction = 0; direction < 3; direction++) {
      if (distinct[direction]) {
        invert(k[direction], from, to, resistivity[direction]);
      }
    }
  }

  private static void invert(double[] k, int from, int to, double[] into) {
    for (int cell = from; cell < to; cell++) {
      into[cell] = 0.5 / Math.abs(k[cell]);
    }
  }

  private void repeat(int cell, int end) {
    Arrays.fill(free, cell, end, free[cell]);
    for (int direction = 0; direction < 3; direction++) {
      if (distinct[direction]) {
        Arrays.fill(resistivity[direction], cell, end, resistivity[direction][cell]);
      }
    }
  }

  /** As {@link Runs#length}, of the cells that conduct like one. */
  int run(int cell, int limit) {
    return run(resistivity, cell, limit);
  }

  private int run(double[][] byDirection, int cell, int limit) {
    for (int direction = 0; direction < 3; direction++) {
      limit = distinct[direction] ? Runs.length(byDirection[direction], cell, limit) : limit;
    }
    return limit;
  }

  /** Makes a range of cells inactive, until the next load. */
  void deactivate(int from, int to) {
    Arrays.fill(free, from, to, false);
    for (double[] values : resistivity) {
      Arrays.fill(values, from, to, Double.POSITIVE_INFINITY);
    }
    stale = true;
  }
}
