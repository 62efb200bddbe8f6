package org.overrelax.core.level;

import static org.overrelax.core.kernel.Stencil.INACTIVE;

import java.util.Arrays;

/**
 * One plane of an operator in plain arrays, as set-up builds and reads it. For each node, {@code
 * anchor u + sum of g (u - neighbour) = b}.
 *
 * <p>The nodes are the cells, by element, and then any extra nodes, each at home in some cell.
 * Links between adjacent cells are in the arrays. The rest (wraps, and all that touch an extra
 * node) are sparse, and are listed at both their ends.
 */
public final class Sheet {
  public final Shape shape;
  public final double[] east;
  public final double[] north;
  public final double[] up;

  /** {@code INACTIVE} where there is no unknown. Grows as extra nodes are added. */
  public double[] anchor;

  /** Each extra node's cell. They are added cell by cell, along each row in turn. */
  public final Ints homes = new Ints();

  final Ints irregular = new Ints();
  private static final int REGULAR = -2;
  private int[] firstLink;
  private final Ints nextLink = new Ints();
  private final Ints targets = new Ints();
  private final Doubles conductances = new Doubles();

  public Sheet(Shape shape) {
    this.shape = shape;
    int elements = shape.elements();
    east = new double[elements];
    north = new double[elements];
    up = new double[elements];
    anchor = new double[elements];
    firstLink = new int[elements];
    Arrays.fill(anchor, INACTIVE);
    Arrays.fill(firstLink, REGULAR);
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

  public int nodes() {
    return east.length + homes.size();
  }

  /** The cell that a node is in. */
  public int home(int node) {
    return node < east.length ? node : homes.get(node - east.length);
  }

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
    return node;
  }

  public boolean isIrregular(int node) {
    return firstLink[node] != REGULAR;
  }

  void markIrregular(int node) {
    if (firstLink[node] == REGULAR) {
      firstLink[node] = -1;
      irregular.add(node);
    }
  }

  /** Adds to the sparse link from a node to another, {@code step} planes on: -1, 0 or 1. */
  public void link(int node, int step, int other, double conductance) {
    int target = other << 2 | step + 1;
    for (int link = firstLink[node]; link >= 0; link = nextLink.get(link)) {
      if (targets.get(link) == target) {
        conductances.increase(link, conductance);
        return;
      }
    }
    append(node, target, conductance);
  }

  void append(int node, int target, double conductance) {
    markIrregular(node);
    nextLink.add(firstLink[node]);
    firstLink[node] = targets.size();
    targets.add(target);
    conductances.add(conductance);
  }

  /** A node's first sparse link, or a negative number. */
  public int firstLink(int node) {
    return firstLink[node];
  }

  public int nextLink(int link) {
    return nextLink.get(link);
  }

  public int other(int link) {
    return targets.get(link) >> 2;
  }

  public int step(int link) {
    return (targets.get(link) & 3) - 1;
  }

  int target(int link) {
    return targets.get(link);
  }

  public double conductance(int link) {
    return conductances.get(link);
  }

  /** The nodes with sparse links, among others. */
  public int[] irregularNodes() {
    int[] nodes = irregular.toArray();
    Arrays.sort(nodes);
    return nodes;
  }
}
