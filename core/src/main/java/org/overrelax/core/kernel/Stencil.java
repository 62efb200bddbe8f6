package org.overrelax.core.kernel;

/**
 * How the kernels find a plane's coefficients. Its elements come in blocks of eight. For each
 * block, a table has an int of each kind: the byte offset, in a pool, of those eight values. Equal
 * values are pooled once, so a uniform material or a two-phase image costs little memory traffic.
 *
 * <p>A block's links south and down are those north and up of the neighbouring blocks.
 */
public final class Stencil {
  public static final int BLOCK = 8;
  public static final int BLOCK_BYTES = BLOCK * Double.BYTES;

  /** Set in a table's entry if the values that it points to are all alike. */
  public static final int UNIFORM = 1;

  /** The rest of an entry. */
  public static final int OFFSET = ~UNIFORM;

  /** The link to the row's other half at the same index: east from an even x, west from an odd. */
  public static final int PAIRED = 0;

  /** The link to the row's other half one index away: west from an even x, east from an odd. */
  public static final int STEPPED = 1;

  public static final int NORTH = 2;
  public static final int UP = 3;
  public static final int ANCHOR = 4;
  public static final int KINDS = 5;

  /** The anchor of an element that is no unknown. */
  public static final double INACTIVE = -1;

  /** The anchor of an unknown that the vector kernels must leave to the sparse one. */
  public static final double IRREGULAR = -2;

  private Stencil() {}

  /** The offset in the pool of a block's values of one kind. */
  static int find(long table, int block, int kind) {
    return Native.getInt(table + (long) Integer.BYTES * KINDS * block, kind) & OFFSET;
  }
}
