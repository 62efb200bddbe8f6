package org.overrelax.core.level;

import java.util.Arrays;

/** Disjoint sets of nodes, each named by its earliest. It can be emptied and filled again. */
public final class Forest {
  private int[] parents = new int[16];
  private int size;

  public int size() {
    return size;
  }

  /** Returns a new node, in a set of its own. */
  public int add() {
    if (size == parents.length) {
      parents = Arrays.copyOf(parents, 2 * size);
    }
    parents[size] = size;
    return size++;
  }

  public void clear() {
    size = 0;
  }

  /** Halves the path as it goes. */
  public int root(int node) {
    while (parents[node] != node) {
      parents[node] = parents[parents[node]];
      node = parents[node];
    }
    return node;
  }

  public void unite(int a, int b) {
    int first = root(a);
    int second = root(b);
    parents[Math.max(first, second)] = Math.min(first, second);
  }
}
