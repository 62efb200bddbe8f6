package org.overrelax.core.level;

/**
 * The planes of a grid that a part holds: its own, and an overlap on each side. Indices run past
 * the ends of a periodic grid, where they name copies of the planes at the other end.
 *
 * @param shift how many times the job's planes were halved to make these, or -1 if every part holds
 *     and computes them all
 * @param vacant whether this part has no slab, and so holds nothing at all
 */
public record Window(
    int planes, boolean periodic, int shift, int from, int to, int depth, boolean vacant) {
  /** The window of a part that owns the job's planes from {@code from} up to {@code to}. */
  public static Window ofSlab(Shape shape, int shift, int from, int to, int depth) {
    int scale = 1 << shift;
    return new Window(
        shape.planes(),
        shape.isPeriodic(2),
        shift,
        Math.ceilDiv(from, scale),
        Math.ceilDiv(to, scale),
        depth,
        from == to);
  }

  public static Window whole(Shape shape, int depth, boolean vacant) {
    int planes = shape.planes();
    return new Window(planes, shape.isPeriodic(2), -1, 0, vacant ? 0 : planes, depth, vacant);
  }

  /** The same own planes, with all the others for an overlap. */
  public Window everything() {
    return new Window(planes, false, shift, from, to, planes, vacant);
  }

  public boolean isShared() {
    return shift >= 0;
  }

  /** The first plane within so many of this part's own. */
  public int first(int reach) {
    return vacant ? from : periodic ? from - reach : Math.max(0, from - reach);
  }

  /** One past the last plane within so many of this part's own. */
  public int end(int reach) {
    return vacant ? to : periodic ? to + reach : Math.min(planes, to + reach);
  }

  public int first() {
    return first(depth);
  }

  public int end() {
    return end(depth);
  }

  public boolean holds(int plane) {
    return plane >= first() && plane < end();
  }

  /** The grid's own index of a plane. */
  public int wrap(int plane) {
    return Math.floorMod(plane, planes);
  }
}
