package org.overrelax.core.picture;

/** A scale that brightens evenly and reads without colour vision: viridis, from nine points. */
public final class Colours {
  static final int NO_VALUE = 0xdddddd;

  private static final int[] POINTS = {
    0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725
  };

  private Colours() {}

  /** The colour of a share from 0 to 1. */
  public static int of(double share) {
    if (!Double.isFinite(share)) {
      return NO_VALUE;
    }
    double place = Math.clamp(share, 0, 1) * (POINTS.length - 1);
    int below = Math.min((int) place, POINTS.length - 2);
    int colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = (POINTS[below] >> shift) & 0xff;
      int to = (POINTS[below + 1] >> shift) & 0xff;
      colour |= (int) Math.round(from + (place - below) * (to - from)) << shift;
    }
    return colour;
  }
}
