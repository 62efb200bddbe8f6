package org.overrelax.core.assembly;

import java.util.Arrays;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.level.Forest;
import org.overrelax.core.level.IntList;
import org.overrelax.core.level.Shape;

/**
 * The connected sets of cells within one plane, numbered by their first cells. Fixed cells join
 * them like any other, and anchor them.
 */
final class Patches {
  static final int ANCHORED = 1;
  static final int FED = 2;

  /** Shifted left by a side's number: anchored by that side. */
  static final int SIDE = 4;

  /** Runs of cells, as triples: first cell, end, patch. */
  final int[] runs;

  final int[] flags;
  final int[] firstCells;
  final int[] freeCells;
  final double[] volumes;
  final double[] sources;
  final double[] sourceSizes;

  /** Pairs of linked patches: one in the plane below, one in this. */
  int[] links = {};

  private Patches(int[] runs, int count) {
    this.runs = runs;
    flags = new int[count];
    firstCells = new int[count];
    freeCells = new int[count];
    volumes = new double[count];
    sources = new double[count];
    sourceSizes = new double[count];
  }

  int count() {
    return flags.length;
  }

  /** One thread's means of finding the patches of consecutive planes. */
  static final class Finder {
    private final InputPlanes inputs;
    private final Geometry geometry;
    private final Shape shape;
    private final Cells cells;
    private final double[] c;
    private final double[] f;
    private final Forest forest = new Forest();
    private final IntList runs = new IntList();

    /** Each cell's run, while a plane is labelled, and then its patch. */
    private final int[] labels;

    /** The patch of each cell of the last plane that conducts across planes; otherwise -1. */
    private final int[] below;

    Finder(InputPlanes inputs) {
      this.inputs = inputs;
      geometry = inputs.geometry;
      shape = geometry.shape;
      cells = new Cells(inputs);
      c = inputs.buffer(Quantity.C);
      f = inputs.buffer(Quantity.F);
      labels = new int[shape.cellsPerPlane()];
      below = new int[shape.cellsPerPlane()];
      Arrays.fill(below, -1);
    }

    /** Finds a plane's patches, and their links to those of the plane found last. */
    Patches find(int plane) {
      cells.load(plane);
      inputs.load(Quantity.C, plane, c);
      inputs.load(Quantity.F, plane, f);
      forest.clear();
      runs.clear();
      for (int row = 0; row < shape.rows(); row++) {
        findRuns(row * shape.width());
      }
      joinWraps();
      int count = 0;
      for (int run = 0; run < forest.size(); run++) {
        int root = forest.root(run);
        runs.set(3 * run + 2, root == run ? count++ : runs.get(3 * root + 2));
      }
      var patches = new Patches(runs.toArray(), count);
      for (int run = patches.runs.length - 3; run >= 0; run -= 3) {
        describe(patches, patches.runs[run], patches.runs[run + 1], patches.runs[run + 2]);
      }
      geometry.visitWalls(
          cells,
          (cell, side, conductance, _, inflow) -> {
            patches.flags[labels[cell]] |= conductance > 0 ? ANCHORED | SIDE << side : 0;
            feed(patches, labels[cell], inflow);
          });
      patches.links = linkBelow();
      return patches;
    }

    private void findRuns(int first) {
      double[] along = cells.k[0];
      double[] across = cells.k[1];
      int width = shape.width();
      int end = first + width;
      for (int cell = first; cell < end; ) {
        if (!cells.free[cell] && Double.isNaN(cells.fixed[cell])) {
          cell++;
          continue;
        }
        int run = forest.add();
        runs.add(cell);
        int joined = -1;
        do {
          labels[cell] = run;
          if (first > 0
              && across[cell] > 0
              && across[cell - width] > 0
              && labels[cell - width] != joined) {
            joined = labels[cell - width];
            forest.unite(joined, run);
          }
          cell++;
        } while (cell < end && along[cell - 1] > 0 && along[cell] > 0);
        runs.add(cell);
        runs.add(0);
      }
    }

    private void joinWraps() {
      int width = shape.width();
      for (int row = 0; shape.isPeriodic(0) && row < shape.rows(); row++) {
        join(cells.k[0], row * width, row * width + width - 1);
      }
      for (int x = 0; shape.isPeriodic(1) && x < width; x++) {
        join(cells.k[1], x, labels.length - width + x);
      }
    }

    private void join(double[] k, int a, int b) {
      if (k[a] > 0 && k[b] > 0) {
        forest.unite(labels[a], labels[b]);
      }
    }

    private void describe(Patches patches, int from, int to, int patch) {
      patches.firstCells[patch] = from;
      int row = from / shape.width();
      int flags = 0;
      int free = 0;
      double volumes = 0;
      for (int cell = from; cell < to; cell++) {
        labels[cell] = patch;
        flags |= !cells.free[cell] || c[cell] > 0 ? ANCHORED : 0;
        if (cells.free[cell]) {
          double volume = geometry.volume(cell - row * shape.width(), row, cells.plane);
          free++;
          volumes += volume;
          feed(patches, patch, f[cell] * volume);
        }
      }
      patches.flags[patch] |= flags;
      patches.freeCells[patch] += free;
      patches.volumes[patch] += volumes;
    }

    private static void feed(Patches patches, int patch, double source) {
      if (source != 0) {
        patches.flags[patch] |= FED;
        patches.sources[patch] += source;
        patches.sourceSizes[patch] += Math.abs(source);
      }
    }

    private int[] linkBelow() {
      var links = new IntList();
      double[] cut = cells.k[2];
      int lastBelow = -1;
      int last = -1;
      for (int cell = 0; cell < labels.length; cell++) {
        int patch = cut[cell] > 0 ? labels[cell] : -1;
        if ((patch | below[cell]) >= 0 && (patch != last || below[cell] != lastBelow)) {
          lastBelow = below[cell];
          last = patch;
          links.add(lastBelow);
          links.add(last);
        }
        below[cell] = patch;
      }
      return links.toArray();
    }
  }
}
