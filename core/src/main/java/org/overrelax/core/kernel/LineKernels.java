package org.overrelax.core.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromMemorySegment;
import static jdk.incubator.vector.VectorOperators.LE;
import static org.overrelax.core.kernel.Lanes.O;
import static org.overrelax.core.kernel.Lanes.S;
import static org.overrelax.core.kernel.Lanes.VECTOR_BYTES;
import static org.overrelax.core.kernel.Native.ALL;
import static org.overrelax.core.kernel.Stencil.ANCHOR;
import static org.overrelax.core.kernel.Stencil.BLOCK_BYTES;
import static org.overrelax.core.kernel.Stencil.NORTH;
import static org.overrelax.core.kernel.Stencil.PAIRED;
import static org.overrelax.core.kernel.Stencil.STEPPED;
import static org.overrelax.core.kernel.Stencil.UP;
import static org.overrelax.core.kernel.Stencil.find;

/**
 * Gaussian elimination along the lines that run north, one half row of them at a time. Each pivot
 * is a sum of positive terms, so no anisotropy can cancel it.
 */
public final class LineKernels {
  private LineKernels() {}

  /**
   * Eliminates the row to the south from a range of blocks.
   *
   * @param w holds their residuals, and gets their corrections were the next row's zero
   * @param shares gets how much of the next row's corrections they follow
   * @param carry two blocks for each, which pass a source and an anchor on to the next row. They
   *     are zero again after the last
   */
  public static void eliminate(
      long table,
      long pool,
      long tableBelow,
      long poolBelow,
      int from,
      int to,
      long w,
      long shares,
      long carry) {
    for (int block = from; block < to; block++, carry += 2 * BLOCK_BYTES) {
      long anchors = pool + find(table, block, ANCHOR);
      long pairs = pool + find(table, block, PAIRED);
      long steps = pool + find(table, block, STEPPED);
      long northern = pool + find(table, block, NORTH);
      long upper = pool + find(table, block, UP);
      long lower = poolBelow + find(tableBelow, block, UP);
      for (int lane = 0; lane < BLOCK_BYTES; lane += VECTOR_BYTES) {
        int at = BLOCK_BYTES * block + lane;
        var zero = broadcast(S, 0.0);
        var north = fromMemorySegment(S, ALL, northern + lane, O);
        var hold =
            fromMemorySegment(S, ALL, pairs + lane, O)
                .add(fromMemorySegment(S, ALL, steps + lane, O))
                .add(fromMemorySegment(S, ALL, upper + lane, O))
                .add(fromMemorySegment(S, ALL, lower + lane, O))
                .add(fromMemorySegment(S, ALL, anchors + lane, O))
                .add(fromMemorySegment(S, ALL, carry + BLOCK_BYTES + lane, O));
        var pivot = hold.add(north);
        var inverse = broadcast(S, 1.0).div(pivot).blend(zero, pivot.compare(LE, zero));
        var source =
            fromMemorySegment(S, ALL, w + at, O).add(fromMemorySegment(S, ALL, carry + lane, O));
        var share = north.mul(inverse);
        source.mul(inverse).intoMemorySegment(ALL, w + at, O);
        share.intoMemorySegment(ALL, shares + at, O);
        share.mul(source).intoMemorySegment(ALL, carry + lane, O);
        share.mul(hold).intoMemorySegment(ALL, carry + BLOCK_BYTES + lane, O);
      }
    }
  }

  /** Completes a row's corrections w from the next row's, and adds them to u. */
  public static void substitute(long w, long shares, long next, long u, int count) {
    for (int at = 0, bytes = count * Double.BYTES; at < bytes; at += VECTOR_BYTES) {
      var correction =
          fromMemorySegment(S, ALL, shares + at, O)
              .fma(fromMemorySegment(S, ALL, next + at, O), fromMemorySegment(S, ALL, w + at, O));
      correction.intoMemorySegment(ALL, w + at, O);
      correction.add(fromMemorySegment(S, ALL, u + at, O)).intoMemorySegment(ALL, u + at, O);
    }
  }
}
