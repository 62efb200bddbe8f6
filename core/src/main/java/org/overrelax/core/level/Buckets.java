package org.overrelax.core.level;

/** Items sorted stably by a small key. */
public final class Buckets {
  /** The items with key k are at {@code starts[k]} up to {@code starts[k + 1]} in the order. */
  public final int[] starts;

  public final int[] order;

  public Buckets(int[] keys, int keyCount) {
    starts = new int[keyCount + 2];
    for (int key : keys) {
      starts[key + 2]++;
    }
    for (int key = 2; key < starts.length; key++) {
      starts[key] += starts[key - 1];
    }
    order = new int[keys.length];
    for (int item = 0; item < keys.length; item++) {
      order[starts[keys[item] + 1]++] = item;
    }
  }
}
