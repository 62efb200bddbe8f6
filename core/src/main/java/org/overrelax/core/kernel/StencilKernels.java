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
import static org.overrelax.core.kernel.Stencil.BLOCK_BYTES;
import static org.overrelax.core.kernel.Stencil.NORTH;
import static org.overrelax.core.kernel.Stencil.PAIRED;
import static org.overrelax.core.kernel.Stencil.STEPPED;
import static org.overrelax.core.kernel.Stencil.UP;
import static org.overrelax.core.kernel.Stretch.ASIDE;
import static org.overrelax.core.kernel.Stretch.DOWN;
import static org.overrelax.core.kernel.Stretch.END;
import static org.overrelax.core.kernel.Stretch.SOUTH;
import static org.overrelax.core.kernel.Stretch.START;

/**
 * The vector loops that apply the operator to some stretches of a plane. With r = b - A u, summed
 * as flows so that no contrast cancels it, they set out to {@code keep * u + omega * r / diagonal},
 * or to {@code keep * u + r} if omega is 0. Elements that are not regular, or are linked to
 * nothing, get {@code keep * u}.
 *
 * <p>Arrays are addresses of planes. {@code beside} is u shifted by half a plane, to where the
 * stretches' paired neighbours are, and {@code row} the bytes in half a row, or 0 if there is one.
 */
public final class StencilKernels {
  private StencilKernels() {}

  /** For stretches of one block. */
  public static void mixed(
      long first,
      long last,
      long pool,
      long poolBelow,
      long u,
      long beside,
      long row,
      long above,
      long below,
      long b,
      long out,
      double keep,
      double omega) {
    long ahead = beside + row;
    long behind = beside - row;
    for (long stretch = first; stretch != last; stretch += Stretch.BYTES) {
      for (int lane = 0; lane < BLOCK_BYTES; lane += VECTOR_BYTES) {
        int at = Stretch.get(stretch, START) + lane;
        var zero = broadcast(S, 0.0);
        var centre = fromMemorySegment(S, ALL, u + at, O);
        var anchor = fromMemorySegment(S, ALL, pool + (Stretch.get(stretch, ANCHOR) + lane), O);
        var paired = fromMemorySegment(S, ALL, pool + (Stretch.get(stretch, PAIRED) + lane), O);
        var stepped = fromMemorySegment(S, ALL, pool + (Stretch.get(stretch, STEPPED) + lane), O);
        var up = fromMemorySegment(S, ALL, pool + (Stretch.get(stretch, UP) + lane), O);
        var down = fromMemorySegment(S, ALL, poolBelow + (Stretch.get(stretch, DOWN) + lane), O);
        int aside = Stretch.get(stretch, ASIDE) + lane;
        var r = zero.sub(anchor).fma(centre, fromMemorySegment(S, ALL, b + at, O));
        r = paired.fma(fromMemorySegment(S, ALL, beside + at, O).sub(centre), r);
        r = stepped.fma(fromMemorySegment(S, ALL, beside + aside, O).sub(centre), r);
        r = up.fma(fromMemorySegment(S, ALL, above + at, O).sub(centre), r);
        r = down.fma(fromMemorySegment(S, ALL, below + at, O).sub(centre), r);
        var diagonal = paired.add(stepped).add(up.add(down)).add(anchor);
        if (row != 0) {
          var north = fromMemorySegment(S, ALL, pool + (Stretch.get(stretch, NORTH) + lane), O);
          var south = fromMemorySegment(S, ALL, pool + (Stretch.get(stretch, SOUTH) + lane), O);
          r = north.fma(fromMemorySegment(S, ALL, ahead + at, O).sub(centre), r);
          r = south.fma(fromMemorySegment(S, ALL, behind + at, O).sub(centre), r);
          diagonal = diagonal.add(north.add(south));
        }
        var weight = omega == 0 ? broadcast(S, 1.0) : broadcast(S, omega).div(diagonal);
        weight =
            weight.blend(zero, diagonal.blend(zero, anchor.compare(LT, zero)).compare(EQ, zero));
        r.fma(weight, centre.mul(broadcast(S, keep))).intoMemorySegment(ALL, out + at, O);
      }
    }
  }

  /** For stretches of one material, whose coefficients stay in registers. */
  public static void uniform(
      long first,
      long last,
      long pool,
      long poolBelow,
      long u,
      long beside,
      long row,
      long above,
      long below,
      long b,
      long out,
      double keep,
      double omega) {
    long ahead = beside + row;
    long behind = beside - row;
    for (long stretch = first; stretch != last; stretch += Stretch.BYTES) {
      var zero = broadcast(S, 0.0);
      var anchor = fromMemorySegment(S, ALL, pool + Stretch.get(stretch, ANCHOR), O);
      var paired = fromMemorySegment(S, ALL, pool + Stretch.get(stretch, PAIRED), O);
      var stepped = fromMemorySegment(S, ALL, pool + Stretch.get(stretch, STEPPED), O);
      var north = fromMemorySegment(S, ALL, pool + Stretch.get(stretch, NORTH), O);
      var south = fromMemorySegment(S, ALL, pool + Stretch.get(stretch, SOUTH), O);
      var up = fromMemorySegment(S, ALL, pool + Stretch.get(stretch, UP), O);
      var down = fromMemorySegment(S, ALL, poolBelow + Stretch.get(stretch, DOWN), O);
      var diagonal = paired.add(stepped).add(up.add(down)).add(anchor).add(north.add(south));
      var weight = omega == 0 ? broadcast(S, 1.0) : broadcast(S, omega).div(diagonal);
      weight = weight.blend(zero, diagonal.blend(zero, anchor.compare(LT, zero)).compare(EQ, zero));
      var pull = zero.sub(anchor);
      var kept = broadcast(S, keep);
      int at = Stretch.get(stretch, START);
      long aside = beside + (Stretch.get(stretch, ASIDE) - at);
      for (int end = Stretch.get(stretch, END); at < end; at += VECTOR_BYTES) {
        var centre = fromMemorySegment(S, ALL, u + at, O);
        var r = pull.fma(centre, fromMemorySegment(S, ALL, b + at, O));
        r = paired.fma(fromMemorySegment(S, ALL, beside + at, O).sub(centre), r);
        r = stepped.fma(fromMemorySegment(S, ALL, aside + at, O).sub(centre), r);
        r = up.fma(fromMemorySegment(S, ALL, above + at, O).sub(centre), r);
        r = down.fma(fromMemorySegment(S, ALL, below + at, O).sub(centre), r);
        if (row != 0) {
          r = north.fma(fromMemorySegment(S, ALL, ahead + at, O).sub(centre), r);
          r = south.fma(fromMemorySegment(S, ALL, behind + at, O).sub(centre), r);
        }
        r.fma(weight, centre.mul(kept)).intoMemorySegment(ALL, out + at, O);
      }
    }
  }
}
