package org.overrelax.core.kernel;

import static org.overrelax.core.kernel.Stencil.BLOCK;

import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * All the vector loops. They are few because each is very slow until compiled, and compiling one
 * takes as long as an iteration. No result depends on the vector width.
 *
 * <p>Arrays are addresses, and ranges are of elements, in whole blocks.
 */
public final class Kernels {
  /** The doubles that {@link #survey} accumulates in: seven rows of a block each. */
  public static final int SURVEY_LANES = 7 * BLOCK;

  private static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.length() > BLOCK
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();

  private Kernels() {}

  /**
   * With r = b - A u, summed as flows so that no contrast cancels it: sets out to {@code keep * u +
   * omega * r / diagonal}, or to r if omega is 0. Elements that are not regular get {@code keep *
   * u}, or b.
   *
   * @param beside the address of u, shifted to the other half of the plane
   * @param row the bytes in half a row, or 0 if the plane has one row
   */
  public static void stencil(
      int[] table,
      long pool,
      int[] tableBelow,
      long poolBelow,
      int from,
      int to,
      long u,
      long beside,
      long row,
      long above,
      long below,
      long b,
      long out,
      double keep,
      double omega) {
    for (int element = from; element < to; element += LANES) {
      int record = table[element >>> 3];
      long lane = 8L * (element & BLOCK - LANES);
      long at = 8L * element;
      long own = pool + lane;
      DoubleVector centre = load(u + at);
      DoubleVector anchor = load(own + table[record + Stencil.ANCHOR]);
      DoubleVector paired = load(own + table[record + Stencil.PAIRED]);
      DoubleVector stepped = load(own + table[record + Stencil.STEPPED]);
      DoubleVector up = load(own + table[record + Stencil.UP]);
      DoubleVector down =
          load(poolBelow + lane + tableBelow[tableBelow[element >>> 3] + Stencil.UP]);
      DoubleVector source = load(b + at);
      DoubleVector r = anchor.fma(centre.neg(), source);
      r = paired.fma(load(beside + at).sub(centre), r);
      r = stepped.fma(load(beside + at + table[record + Stencil.STEP]).sub(centre), r);
      r = up.fma(load(above + at).sub(centre), r);
      r = down.fma(load(below + at).sub(centre), r);
      DoubleVector diagonal = anchor.add(paired.add(stepped)).add(up.add(down));
      if (row != 0) {
        DoubleVector north = load(own + table[record + Stencil.NORTH]);
        DoubleVector south = load(own + table[record + Stencil.SOUTH]);
        r = north.fma(load(beside + at + row).sub(centre), r);
        r = south.fma(load(beside + at - row).sub(centre), r);
        diagonal = diagonal.add(north.add(south));
      }
      if (omega != 0) {
        source = centre.mul(splat(keep));
        r = r.fma(splat(omega).div(diagonal), source);
      }
      store(r.blend(source, anchor.compare(VectorOperators.LT, splat(0))), out + at);
    }
  }

  /** out = a x + b y, for so many elements. */
  public static void combine(long out, double a, long x, double b, long y, int count) {
    for (int element = 0; element < count; element += LANES) {
      long at = 8L * element;
      store(load(x + at).fma(splat(a), load(y + at).mul(splat(b))), out + at);
    }
  }

  /**
   * Accumulates, in eight lanes each: z·r, z·s, p·r, p·s, and over the active elements the largest
   * |z|, the least x and the largest x.
   */
  public static void survey(
      int[] table,
      long pool,
      int from,
      int to,
      long z,
      long p,
      long r,
      long s,
      long x,
      long lanes) {
    for (int element = from; element < to; element += LANES) {
      long lane = 8L * (element & BLOCK - LANES);
      long at = 8L * element;
      long sums = lanes + lane;
      DoubleVector zs = load(z + at);
      DoubleVector ps = load(p + at);
      DoubleVector rs = load(r + at);
      DoubleVector ss = load(s + at);
      store(zs.fma(rs, load(sums)), sums);
      store(zs.fma(ss, load(sums + 64)), sums + 64);
      store(ps.fma(rs, load(sums + 128)), sums + 128);
      store(ps.fma(ss, load(sums + 192)), sums + 192);
      var inactive =
          load(pool + lane + table[table[element >>> 3] + Stencil.ANCHOR])
              .compare(VectorOperators.EQ, splat(Stencil.INACTIVE));
      // NaN loses every comparison.
      DoubleVector size = zs.abs().blend(splat(Double.NaN), inactive);
      DoubleVector xs = load(x + at).blend(splat(Double.NaN), inactive);
      DoubleVector largest = load(sums + 256);
      DoubleVector least = load(sums + 320);
      DoubleVector most = load(sums + 384);
      store(largest.blend(size, largest.compare(VectorOperators.LT, size)), sums + 256);
      store(least.blend(xs, xs.compare(VectorOperators.LT, least)), sums + 320);
      store(most.blend(xs, most.compare(VectorOperators.LT, xs)), sums + 384);
    }
  }

  private static DoubleVector load(long address) {
    return DoubleVector.fromMemorySegment(SPECIES, Native.ALL, address, ORDER);
  }

  private static void store(DoubleVector values, long address) {
    values.intoMemorySegment(Native.ALL, address, ORDER);
  }

  private static DoubleVector splat(double value) {
    return DoubleVector.broadcast(SPECIES, value);
  }
}
