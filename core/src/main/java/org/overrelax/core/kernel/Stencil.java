package org.overrelax.core.kernel;

/**
 * How the kernels find a plane's coefficients. Its elements come in blocks of eight. A table of
 * ints starts with each block's record, and a record gives the byte offsets of that block's
 * coefficients in a pool. Equal blocks share both, so a uniform material costs no memory traffic.
 */
public final class Stencil {
  public static final int BLOCK = 8;

  /** The link to the row's other half at the same index: east from an even x, west from an odd. */
  public static final int PAIRED = 0;

  /** The link to the row's other half one index away, in the direction of {@link #STEP}. */
  public static final int STEPPED = 1;

  public static final int NORTH = 2;
  public static final int SOUTH = 3;

  /** The link down is the plane below's link up. */
  public static final int UP = 4;

  public static final int ANCHOR = 5;

  /** Not an offset in the pool: the bytes, 8 or -8, to the stepped neighbour. */
  public static final int STEP = 6;

  public static final int RECORD = 7;

  /** The anchor of an element that is no unknown. */
  public static final double INACTIVE = -1;

  /** The anchor of an unknown that the vector kernels must leave to the sparse one. */
  public static final double IRREGULAR = -2;

  private Stencil() {}
}
