package org.overrelax.core.level;

import java.util.Arrays;

/** A list of doubles that can be emptied and filled again without allocating. */
public final class DoubleList {
  private double[] values = new double[16];
  private int size;

  public double get(int index) {
    return values[index];
  }

  public void set(int index, double value) {
    values[index] = value;
  }

  public void increase(int index, double amount) {
    values[index] += amount;
  }

  public void add(double value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  public void clear() {
    size = 0;
  }

  public double[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
