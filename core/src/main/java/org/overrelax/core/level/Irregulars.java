package org.overrelax.core.level;

import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;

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
  Irregulars(Shape shape, int index, Plane plane, Plane below, int toBelow, int toAbove) {
    rows = shape.rows();
    int count = plane.nodes.length;
    int[] keys = new int[count];
    for (int i = 0; i < count; i++) {
      int extra = plane.nodes[i] - shape.elements();
      int home = extra < 0 ? plane.nodes[i] : plane.homes[extra];
      keys[i] = shape.phase(shape.x(home), shape.row(home), index) * rows + shape.row(home);
    }
    var sorted = new Buckets(keys, shape.phases() * rows);
    starts = sorted.starts;
    nodes = new int[count];
    anchors = new double[count];
    inverseDiagonals = new double[count];
    firstLinks = new int[count + 1];
    var links = new Links();
    int[] planeStarts = {toBelow, 0, toAbove};
    for (int i = 0; i < count; i++) {
      int source = sorted.order[i];
      int node = plane.nodes[source];
      nodes[i] = node;
      anchors[i] = plane.anchors[source];
      links.diagonal = anchors[i];
      if (node < shape.elements()) {
        links.addGrid(shape, plane, below, node, toBelow, toAbove);
      }
      for (int link = plane.firstLinks[source]; link < plane.firstLinks[source + 1]; link++) {
        int target = plane.targets[link];
        links.add(planeStarts[target & 3] + (target >> 2), plane.conductances[link]);
      }
      inverseDiagonals[i] = links.diagonal > 0 ? 1 / links.diagonal : 0;
      firstLinks[i + 1] = links.neighbours.size();
    }
    neighbours = links.neighbours.toArray();
    conductances = links.conductances.toArray();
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

  private static final class Links {
    final Ints neighbours = new Ints();
    final Doubles conductances = new Doubles();
    double diagonal;

    void addGrid(Shape shape, Plane plane, Plane below, int node, int toBelow, int toAbove) {
      int paired = (node + shape.halfPlane()) % shape.elements();
      add(paired, plane.coefficient(node, Stencil.PAIRED));
      add(paired + plane.step(node), plane.coefficient(node, Stencil.STEPPED));
      add(paired + shape.halfRow(), plane.coefficient(node, Stencil.NORTH));
      add(paired - shape.halfRow(), plane.coefficient(node, Stencil.SOUTH));
      add(toAbove + node, plane.coefficient(node, Stencil.UP));
      add(toBelow + node, below.coefficient(node, Stencil.UP));
    }

    void add(int neighbour, double conductance) {
      if (conductance > 0) {
        neighbours.add(neighbour);
        conductances.add(conductance);
        diagonal += conductance;
      }
    }
  }
}
