package org.overrelax.core.exchange;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The numbers that a part brings to a round: its residual, other maxima and exact sums. Tallies
 * combine to the same values in any order and grouping. Immutable.
 */
public final class Tally {
  /** The residual of a round that measures none. */
  public static final double UNMEASURED = Double.NEGATIVE_INFINITY;

  public static final Tally EMPTY = new Tally(UNMEASURED, new double[0], List.of());

  private final double residual;
  private final double[] maxima;
  private final List<ExactSum> sums;

  public Tally(double residual, double[] maxima, List<ExactSum> sums) {
    this.residual = residual;
    this.maxima = maxima.clone();
    this.sums = sums.stream().map(sum -> new ExactSum().add(sum)).toList();
  }

  public static Tally ofMaxima(double... maxima) {
    return new Tally(UNMEASURED, maxima, List.of());
  }

  /**
   * A field's extreme cut to 24 bits, as a tally should carry it: the exact number would be a
   * cell's own value, which may be pinned to its site. The cut keeps order, so no deal changes a
   * maximum.
   */
  public static double blurred(double extreme) {
    return Double.longBitsToDouble(Double.doubleToLongBits(extreme) & -1L << 29);
  }

  public static Tally ofSums(List<ExactSum> sums) {
    return new Tally(UNMEASURED, new double[0], sums);
  }

  /** The largest residual, scaled to estimate the error in u, or {@link #UNMEASURED}. */
  public double residual() {
    return residual;
  }

  public double maximum(int index) {
    return maxima[index];
  }

  public double lastMaximum() {
    return maxima[maxima.length - 1];
  }

  public double sum(int index) {
    return sums.get(index).value();
  }

  /** This tally with one more maximum at the end. */
  public Tally and(double maximum) {
    double[] more = Arrays.copyOf(maxima, maxima.length + 1);
    more[maxima.length] = maximum;
    return new Tally(residual, more, sums);
  }

  /** Throws {@link IllegalArgumentException} if the two differ in shape. */
  public Tally combine(Tally other) {
    checkArgument(
        maxima.length == other.maxima.length && sums.size() == other.sums.size(),
        "the parts are not in the same round");
    double[] larger = new double[maxima.length];
    Arrays.setAll(larger, i -> Math.max(maxima[i], other.maxima[i]));
    var added = new ArrayList<ExactSum>();
    for (int i = 0; i < sums.size(); i++) {
      added.add(new ExactSum().add(sums.get(i)).add(other.sums.get(i)));
    }
    return new Tally(Math.max(residual, other.residual), larger, added);
  }

  public byte[] toBytes() {
    int size = 2 * Integer.BYTES + (1 + maxima.length) * Double.BYTES;
    for (ExactSum sum : sums) {
      size += sum.byteSize();
    }
    var out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    out.putDouble(residual).putInt(maxima.length);
    for (double maximum : maxima) {
      out.putDouble(maximum);
    }
    out.putInt(sums.size());
    sums.forEach(sum -> sum.write(out));
    return out.array();
  }

  /** Throws {@link IllegalArgumentException} if the bytes are not a tally. */
  public static Tally fromBytes(byte[] bytes) {
    var in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    try {
      double residual = in.getDouble();
      var maxima = DoubleStream.builder();
      for (int left = in.getInt(); left > 0; left--) {
        maxima.add(in.getDouble());
      }
      var sums = new ArrayList<ExactSum>();
      for (int left = in.getInt(); left > 0; left--) {
        sums.add(ExactSum.read(in));
      }
      checkArgument(!in.hasRemaining(), "a tally is followed by other bytes");
      return new Tally(residual, maxima.build().toArray(), sums);
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("a tally is cut short", e);
    }
  }
}
