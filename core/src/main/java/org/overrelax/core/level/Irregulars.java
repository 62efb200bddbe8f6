package org.overrelax.core.level;

import org.overrelax.core.kernel.Native;

/**
 * The nodes of a plane that the vector kernel leaves out, as sparse rows with all their links,
 * sorted by phase and row. The nodes of one cell are relaxed in turn.
 */
final class Irregulars {
  private final int rows;
  private final int[] starts;
  private final int[] nodes;
  private final double[] anchors;
  private final double[] inverseDiagonals;
  private final int[] firstLinks;

  /** In elements from the start of this plane, in any values of the level. */
  private final int[] neighbours;

  private final double[] conductances;

  /** Takes the elements from this plane's start to those of the planes below and above. */
  Irregulars(
      Shape shape, int index, int[] irregular, Coefficients plane, int toBelow, int toAbove) {
    rows = shape.rows();
    int count = irregular.length;
    int[] keys = new int[count];
    for (int i = 0; i < count; i++) {
      int home = plane.home(irregular[i]);
      keys[i] = shape.phase(shape.x(home), shape.row(home), index) * rows + shape.row(home);
    }
    var sorted = new Buckets(keys, shape.phases() * rows);
    starts = sorted.starts;
    nodes = new int[count];
    anchors = new double[count];
    inverseDiagonals = new double[count];
    firstLinks = new int[count + 1];
    for (int i = 0; i < count; i++) {
      nodes[i] = irregular[sorted.order[i]];
      firstLinks[i + 1] = firstLinks[i] + plane.listLinks(nodes[i]);
    }
    neighbours = new int[firstLinks[count]];
    conductances = new double[firstLinks[count]];
    int[] planeStarts = {toBelow, 0, toAbove};
    for (int i = 0; i < count; i++) {
      copyRow(i, plane, planeStarts);
    }
  }

  private void copyRow(int i, Coefficients plane, int[] planeStarts) {
    anchors[i] = plane.anchor(nodes[i]);
    double diagonal = anchors[i];
    for (int link = 0, links = plane.listLinks(nodes[i]); link < links; link++) {
      neighbours[firstLinks[i] + link] = planeStarts[plane.step(link) + 1] + plane.other(link);
      conductances[firstLinks[i] + link] = plane.conductance(link);
      diagonal += plane.conductance(link);
    }
    inverseDiagonals[i] = diagonal > 0 ? 1 / diagonal : 0;
  }

  /** As the vector kernel, for the nodes of one phase in a range of rows. */
  void apply(
      int phase,
      int fromRow,
      int toRow,
      boolean reversed,
      long u,
      long b,
      long out,
      double keep,
      double omega) {
    int first = starts[phase * rows + fromRow];
    int end = starts[phase * rows + toRow];
    for (int n = first; n < end; n++) {
      int i = reversed ? first + end - 1 - n : n;
      long at = 8L * nodes[i];
      double centre = Native.get(u + at);
      double r = Math.fma(anchors[i], -centre, Native.get(b + at));
      for (int link = firstLinks[i]; link < firstLinks[i + 1]; link++) {
        r = Math.fma(conductances[link], Native.get(u + 8L * neighbours[link]) - centre, r);
      }
      Native.set(
          out + at, omega == 0 ? r : Math.fma(r, omega * inverseDiagonals[i], keep * centre));
    }
  }
}
