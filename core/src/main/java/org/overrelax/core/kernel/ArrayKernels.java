package org.overrelax.core.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromMemorySegment;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.LT;
import static org.overrelax.core.kernel.Lanes.O;
import static org.overrelax.core.kernel.Lanes.S;
import static org.overrelax.core.kernel.Lanes.VECTOR_BYTES;
import static org.overrelax.core.kernel.Native.ALL;
import static org.overrelax.core.kernel.Stencil.ANCHOR;
import static org.overrelax.core.kernel.Stencil.BLOCK;
import static org.overrelax.core.kernel.Stencil.BLOCK_BYTES;
import static org.overrelax.core.kernel.Stencil.find;

import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/**
 * The vector loops that need no links. Arrays are addresses, and counts are of whole blocks'
 * elements.
 */
public final class ArrayKernels {
  /** The doubles that {@link #survey} accumulates in: seven rows of a block each. */
  public static final int SURVEY_LANES = 7 * BLOCK;

  private static final VectorShuffle<Double> EVENS = S.shuffleFromOp(i -> 2 * i % S.length());
  private static final VectorShuffle<Double> ODDS = S.shuffleFromOp(i -> (2 * i + 1) % S.length());
  private static final VectorShuffle<Double> TWICE = S.shuffleFromOp(i -> i / 2);
  private static final VectorMask<Double> UPPER_LANES =
      VectorMask.fromLong(S, -1L << (S.length() / 2));
  private static final VectorMask<Double> ODD_LANES = VectorMask.fromLong(S, 0b10101010);

  private ArrayKernels() {}

  public static void clear(long out, int count) {
    for (int at = 0, bytes = count * Double.BYTES; at < bytes; at += VECTOR_BYTES) {
      broadcast(S, 0.0).intoMemorySegment(ALL, out + at, O);
    }
  }

  /** out = a x + b y. */
  public static void combine(long out, double a, long x, double b, long y, int count) {
    for (int at = 0, bytes = count * Double.BYTES; at < bytes; at += VECTOR_BYTES) {
      var scaled = fromMemorySegment(S, ALL, y + at, O).mul(broadcast(S, b));
      var sum = fromMemorySegment(S, ALL, x + at, O).fma(broadcast(S, a), scaled);
      sum.intoMemorySegment(ALL, out + at, O);
    }
  }

  /**
   * Adds the elements of x + y to two arrays in turn. It may go on for one block past the count.
   */
  public static void deal(long x, long y, long even, long odd, int count) {
    for (long end = x + 8L * count; x < end; ) {
      var first = fromMemorySegment(S, ALL, x, O).add(fromMemorySegment(S, ALL, y, O));
      var second =
          fromMemorySegment(S, ALL, x + VECTOR_BYTES, O)
              .add(fromMemorySegment(S, ALL, y + VECTOR_BYTES, O));
      first
          .rearrange(EVENS)
          .blend(second.rearrange(EVENS), UPPER_LANES)
          .add(fromMemorySegment(S, ALL, even, O))
          .intoMemorySegment(ALL, even, O);
      first
          .rearrange(ODDS)
          .blend(second.rearrange(ODDS), UPPER_LANES)
          .add(fromMemorySegment(S, ALL, odd, O))
          .intoMemorySegment(ALL, odd, O);
      x += 2L * VECTOR_BYTES;
      y += 2L * VECTOR_BYTES;
      even += VECTOR_BYTES;
      odd += VECTOR_BYTES;
    }
  }

  /** Takes elements from two arrays in turn, and adds them, scaled, to both x and y. */
  public static void spread(long even, long odd, double scale, long x, long y, int count) {
    for (int at = 0, bytes = count * Double.BYTES; at < bytes; at += VECTOR_BYTES) {
      var merged =
          fromMemorySegment(S, ALL, even + (at >> 1), O)
              .rearrange(TWICE)
              .blend(fromMemorySegment(S, ALL, odd + (at >> 1), O).rearrange(TWICE), ODD_LANES);
      var factor = broadcast(S, scale);
      merged.fma(factor, fromMemorySegment(S, ALL, x + at, O)).intoMemorySegment(ALL, x + at, O);
      merged.fma(factor, fromMemorySegment(S, ALL, y + at, O)).intoMemorySegment(ALL, y + at, O);
    }
  }

  /**
   * Accumulates, in eight lanes each: z·r, z·s, p·r, p·s, and over the active elements the largest
   * |z|, the least x and the largest x.
   */
  public static void survey(
      long table, long pool, int from, int to, long z, long p, long r, long s, long x, long lanes) {
    for (int lane = 0; lane < BLOCK_BYTES; lane += VECTOR_BYTES) {
      long sums = lanes + lane;
      var zr = fromMemorySegment(S, ALL, sums, O);
      var zs = fromMemorySegment(S, ALL, sums + BLOCK_BYTES, O);
      var pr = fromMemorySegment(S, ALL, sums + 2 * BLOCK_BYTES, O);
      var ps = fromMemorySegment(S, ALL, sums + 3 * BLOCK_BYTES, O);
      var largest = fromMemorySegment(S, ALL, sums + 4 * BLOCK_BYTES, O);
      var least = fromMemorySegment(S, ALL, sums + 5 * BLOCK_BYTES, O);
      var most = fromMemorySegment(S, ALL, sums + 6 * BLOCK_BYTES, O);
      for (int block = from; block < to; block++) {
        int at = BLOCK_BYTES * block + lane;
        var zv = fromMemorySegment(S, ALL, z + at, O);
        var pv = fromMemorySegment(S, ALL, p + at, O);
        var rv = fromMemorySegment(S, ALL, r + at, O);
        var sv = fromMemorySegment(S, ALL, s + at, O);
        zr = zv.fma(rv, zr);
        zs = zv.fma(sv, zs);
        pr = pv.fma(rv, pr);
        ps = pv.fma(sv, ps);
        var anchor = fromMemorySegment(S, ALL, pool + lane + find(table, block, ANCHOR), O);
        var inactive = anchor.compare(EQ, broadcast(S, Stencil.INACTIVE));
        // NaN loses every comparison.
        var size = zv.abs().blend(broadcast(S, Double.NaN), inactive);
        var xv = fromMemorySegment(S, ALL, x + at, O).blend(broadcast(S, Double.NaN), inactive);
        largest = largest.blend(size, largest.compare(LT, size));
        least = least.blend(xv, xv.compare(LT, least));
        most = most.blend(xv, most.compare(LT, xv));
      }
      zr.intoMemorySegment(ALL, sums, O);
      zs.intoMemorySegment(ALL, sums + BLOCK_BYTES, O);
      pr.intoMemorySegment(ALL, sums + 2 * BLOCK_BYTES, O);
      ps.intoMemorySegment(ALL, sums + 3 * BLOCK_BYTES, O);
      largest.intoMemorySegment(ALL, sums + 4 * BLOCK_BYTES, O);
      least.intoMemorySegment(ALL, sums + 5 * BLOCK_BYTES, O);
      most.intoMemorySegment(ALL, sums + 6 * BLOCK_BYTES, O);
    }
  }
}
