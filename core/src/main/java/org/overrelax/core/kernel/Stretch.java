package org.overrelax.core.kernel;

/**
 * A record of ints that tells the stencil kernels all about some consecutive blocks, so that they
 * need work nothing out. Its first fields are the {@link Stencil} kinds, and all are byte offsets.
 */
public final class Stretch {
  public static final int SOUTH = Stencil.KINDS;

  /** In the pool of the plane below. */
  public static final int DOWN = SOUTH + 1;

  /** The first element, within its plane. */
  public static final int START = DOWN + 1;

  /** The same, moved one element towards its stepped neighbour. */
  public static final int ASIDE = START + 1;

  public static final int END = ASIDE + 1;
  public static final int FIELDS = END + 1;
  public static final int BYTES = FIELDS * Integer.BYTES;

  private Stretch() {}

  static int get(long stretch, int field) {
    return Native.getInt(stretch, field);
  }
}
