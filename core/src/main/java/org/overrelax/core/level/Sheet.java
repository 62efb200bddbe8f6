package org.overrelax.core.level;

import java.util.Arrays;
import org.overrelax.core.kernel.Stencil;

/**
 * One plane of an operator in plain arrays, as set-up builds it. For each node, {@code anchor u +
 * sum of g (u - neighbour) = b}.
 *
 * <p>The nodes are the cells, by element, and then any extra nodes, each at home in some cell.
 * Links between adjacent cells are in the arrays. The rest (wraps, and all that touch an extra
 * node) are sparse, and are listed at both their ends.
 */
public final class Sheet {
  private static final int REGULAR = -2;

  public final double[] east;
  public final double[] north;
  public final double[] up;

  /** {@code INACTIVE} where there is no unknown. Grows as extra nodes are added. */
  public double[] anchor;

  private final IntList homes = new IntList();
  private final IntList irregular = new IntList();
  private int[] firstLink;
  private final IntList nextLink = new IntList();
  private final IntList targets = new IntList();
  private final DoubleList conductances = new DoubleList();

  public Sheet(Shape shape) {
    int elements = shape.elements();
    east = new double[elements];
    north = new double[elements];
    up = new double[elements];
    anchor = new double[elements];
    firstLink = new int[elements];
    Arrays.fill(anchor, Stencil.INACTIVE);
    Arrays.fill(firstLink, REGULAR);
  }

  /** Gives so many elements the links and the anchor of one. */
  public void repeat(int element, int from, int count) {
    Arrays.fill(east, from, from + count, east[element]);
    Arrays.fill(north, from, from + count, north[element]);
    Arrays.fill(up, from, from + count, up[element]);
    Arrays.fill(anchor, from, from + count, anchor[element]);
  }

  /** Forgets the extra nodes and sparse links. */
  public void clearSparse() {
    for (int i = 0; i < irregular.size(); i++) {
      firstLink[irregular.get(i)] = REGULAR;
    }
    irregular.clear();
    homes.clear();
    nextLink.clear();
    targets.clear();
    conductances.clear();
  }

  /** Returns the new node. They must be added cell by cell, and row by row. */
  public int addExtra(int home) {
    int node = nodes();
    if (node == anchor.length) {
      int size = node + homes.size() + 64;
      anchor = Arrays.copyOf(anchor, size);
      firstLink = Arrays.copyOf(firstLink, size);
      Arrays.fill(firstLink, node, size, REGULAR);
    }
    homes.add(home);
    anchor[node] = 0;
    markIrregular(node);
    markIrregular(home);
    return node;
  }

  void markIrregular(int node) {
    if (firstLink[node] == REGULAR) {
      firstLink[node] = -1;
      irregular.add(node);
    }
  }

  /** Adds to the sparse link from a node to another, {@code step} planes on: -1, 0 or 1. */
  public void link(int node, int direction, int step, int other, double conductance) {
    int target = Target.of(other, direction, step);
    for (int link = firstLink[node]; link >= 0; link = nextLink.get(link)) {
      if (targets.get(link) == target) {
        conductances.increase(link, conductance);
        return;
      }
    }
    markIrregular(node);
    nextLink.add(firstLink[node]);
    firstLink[node] = targets.size();
    targets.add(target);
    conductances.add(conductance);
  }

  /** Gives a link its new conductance. */
  @FunctionalInterface
  public interface Revision {
    double of(int node, int direction, int step, int other, double conductance);
  }

  public void reviseSparseLinks(Revision revision) {
    for (int i = 0; i < irregular.size(); i++) {
      int node = irregular.get(i);
      for (int link = firstLink[node]; link >= 0; link = nextLink.get(link)) {
        int to = targets.get(link);
        conductances.set(
            link,
            revision.of(
                node,
                Target.direction(to),
                Target.step(to),
                Target.node(to),
                conductances.get(link)));
      }
    }
  }

  public int nodes() {
    return east.length + homes.size();
  }

  /** Takes out the irregular nodes, and leaves {@code IRREGULAR} for their anchors. */
  Plane.Sparse takeSparse() {
    if (irregular.size() == 0) {
      return Plane.Sparse.NONE;
    }
    int[] nodes = irregular.toArray();
    Arrays.sort(nodes);
    var sparse =
        new Plane.Sparse(
            homes.toArray(),
            nodes,
            new double[nodes.length],
            new int[nodes.length + 1],
            new int[targets.size()],
            new double[targets.size()]);
    for (int i = 0, next = 0; i < nodes.length; i++) {
      sparse.anchors[i] = anchor[nodes[i]];
      anchor[nodes[i]] = Stencil.IRREGULAR;
      for (int link = firstLink[nodes[i]]; link >= 0; link = nextLink.get(link)) {
        sparse.targets[next] = targets.get(link);
        sparse.conductances[next++] = conductances.get(link);
      }
      sparse.firstLinks[i + 1] = next;
    }
    return sparse;
  }
}
