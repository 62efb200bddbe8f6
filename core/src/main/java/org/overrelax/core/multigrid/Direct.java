package org.overrelax.core.multigrid;

import java.util.Arrays;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Coefficients;
import org.overrelax.core.level.Forest;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Values;

/**
 * Solves the coarsest level by Gaussian elimination. Each pivot is summed from a node's anchor and
 * links, with no subtraction (as Grassmann, Taksar and Heyman do), so no contrast can spoil it.
 */
final class Direct {
  private static final int MOST_NODES = 100;
  static final int MOST_CELLS = 4096;

  private final Values u;
  private final long[] sources;
  private final long[] targets;

  /**
   * Each node's links to later ones as it is eliminated, over its pivot, up to the last of them.
   */
  private final double[][] weights;

  /** 0 for a floating region that has shrunk to one node. */
  private final double[] inversePivots;

  private final double[] work;
  private final double[] anchors;

  Direct(Level level, int nodes, Values u, Values b) {
    this.u = u;
    sources = new long[nodes];
    targets = new long[nodes];
    weights = new double[nodes][nodes];
    inversePivots = new double[nodes];
    work = new double[nodes];
    anchors = new double[nodes];
    int planes = level.shape.planes();
    var reader = new Coefficients(level.shape);
    int[][] numbers = new int[planes][];
    for (int plane = 0, next = 0; plane < planes; plane++) {
      reader.load(level, plane);
      numbers[plane] = new int[reader.nodes()];
      for (int node = 0; node < reader.nodes(); node++) {
        numbers[plane][node] = reader.anchor(node) < 0 ? -1 : next;
        if (reader.anchor(node) >= 0) {
          sources[next] = b.at(plane) + 8L * node;
          targets[next] = u.at(plane) + 8L * node;
          anchors[next++] = reader.anchor(node);
        }
      }
    }
    for (int plane = 0; plane < planes; plane++) {
      reader.load(level, plane);
      addLinks(reader, plane, numbers);
    }
    pinFloatingRegions();
    eliminate();
  }

  static boolean suits(Level level, long nodes) {
    return nodes <= MOST_NODES && level.shape.cells() <= MOST_CELLS && !level.window.vacant();
  }

  private void addLinks(Coefficients reader, int plane, int[][] numbers) {
    for (int node = 0; node < reader.nodes(); node++) {
      int own = numbers[plane][node];
      for (int link = 0, links = reader.listLinks(node); link < links; link++) {
        int other =
            numbers[Math.floorMod(plane + reader.step(link), numbers.length)][reader.other(link)];
        if (other > own) {
          weights[own][other] += reader.conductance(link);
        }
      }
    }
  }

  /**
   * Anchors each floating region at its best-linked node. Rounding leaves its sources a little out
   * of balance, and through a poor conductor that would shift the whole region by far more.
   */
  private void pinFloatingRegions() {
    var regions = new Forest();
    double[] diagonals = new double[anchors.length];
    for (int k = 0; k < anchors.length; k++) {
      regions.add();
      for (int i = 0; i < k; i++) {
        if (weights[i][k] > 0) {
          regions.unite(i, k);
          diagonals[i] += weights[i][k];
          diagonals[k] += weights[i][k];
        }
      }
    }
    int[] pins = new int[anchors.length];
    Arrays.setAll(pins, k -> k);
    for (int k = 0; k < anchors.length; k++) {
      int pin = pins[regions.root(k)];
      if (anchors[pin] == 0 && (anchors[k] > 0 || diagonals[k] > diagonals[pin])) {
        pins[regions.root(k)] = k;
      }
    }
    for (int k = 0; k < anchors.length; k++) {
      if (pins[regions.root(k)] == k && anchors[k] == 0) {
        anchors[k] = diagonals[k];
      }
    }
  }

  private void eliminate() {
    for (int k = 0; k < weights.length; k++) {
      double[] links = weights[k];
      int end = links.length;
      while (end > k + 1 && links[end - 1] == 0) {
        end--;
      }
      double pivot = anchors[k];
      for (int j = k + 1; j < end; j++) {
        pivot += links[j];
      }
      inversePivots[k] = pivot > 0 ? 1 / pivot : 0;
      for (int i = k + 1; i < end; i++) {
        links[i] *= inversePivots[k];
        anchors[i] += links[i] * anchors[k];
        for (int j = i + 1; j < end; j++) {
          weights[i][j] += links[i] * links[j];
        }
      }
      weights[k] = Arrays.copyOf(links, end);
    }
  }

  void solve() {
    for (int k = 0; k < work.length; k++) {
      work[k] = Native.get(sources[k]);
    }
    for (int k = 0; k < work.length; k++) {
      for (int i = k + 1; i < weights[k].length; i++) {
        work[i] += weights[k][i] * work[k];
      }
    }
    for (int k = work.length - 1; k >= 0; k--) {
      double value = work[k] * inversePivots[k];
      for (int j = weights[k].length - 1; j > k; j--) {
        value += weights[k][j] * work[j];
      }
      work[k] = value;
      Native.set(targets[k], value);
    }
    u.changed();
  }
}
