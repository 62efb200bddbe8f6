package org.overrelax.core.exchange;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A sum of doubles that is rounded only when read, so that neither order nor grouping changes it.
 * It is kept as partial sums that share no bits (Shewchuk's expansions), smallest first.
 */
public final class ExactSum {
  private double[] partials = new double[4];
  private int count;

  public static ExactSum of(double value) {
    return new ExactSum().add(value);
  }

  public ExactSum add(double value) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      double sum = value + partials[i];
      double absorbed = sum - value;
      double lost = (value - (sum - absorbed)) + (partials[i] - absorbed);
      if (lost != 0 && Double.isFinite(sum)) {
        partials[kept++] = lost;
      }
      value = sum;
    }
    if (kept == partials.length) {
      partials = Arrays.copyOf(partials, 2 * kept);
    }
    partials[kept] = value;
    count = kept + 1;
    return this;
  }

  public ExactSum add(ExactSum other) {
    for (int i = 0; i < other.count; i++) {
      add(other.partials[i]);
    }
    return this;
  }

  /** The nearest double, or NaN if a term or the sum was not finite. */
  public double value() {
    double sum = 0;
    double lost = 0;
    int next = count;
    while (next > 0 && lost == 0) {
      double partial = partials[--next];
      double grown = sum + partial;
      lost = sum == 0 ? 0 : partial - (grown - sum);
      sum = grown;
    }
    // What looks like a tie is none if smaller partials pull the same way.
    if (next > 0 && (lost < 0) == (partials[next - 1] < 0) && (sum + 2 * lost) - sum == 2 * lost) {
      sum += 2 * lost;
    }
    return Double.isFinite(sum) ? sum + 0.0 : Double.NaN;
  }

  public int byteSize() {
    return Integer.BYTES + count * Double.BYTES;
  }

  public void write(ByteBuffer out) {
    out.putInt(count);
    for (int i = 0; i < count; i++) {
      out.putDouble(partials[i]);
    }
  }

  public static ExactSum read(ByteBuffer in) {
    var sum = new ExactSum();
    for (int left = in.getInt(); left > 0; left--) {
      sum.add(in.getDouble());
    }
    return sum;
  }
}
