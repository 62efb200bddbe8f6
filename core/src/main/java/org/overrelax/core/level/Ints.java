package org.overrelax.core.level;

import java.util.Arrays;

/** A list of ints that can be emptied and filled again without allocating. */
public final class Ints {
  private int[] values = new int[16];
  private int size;

  public int size() {
    return size;
  }

  public int get(int index) {
    return values[index];
  }

  public void set(int index, int value) {
    values[index] = value;
  }

  public void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  public void clear() {
    size = 0;
  }

  public int[] toArray() {
    return Arrays.copyOf(values, size);
  }

  /** Treats the list as a forest of parents, and finds a node's root, halving the path. */
  public int root(int node) {
    while (values[node] != node) {
      values[node] = values[values[node]];
      node = values[node];
    }
    return node;
  }

  /** Joins two trees of the forest under the earlier root. */
  public void unite(int a, int b) {
    int first = root(a);
    int second = root(b);
    values[Math.max(first, second)] = Math.min(first, second);
  }
}
