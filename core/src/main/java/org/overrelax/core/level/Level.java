package org.overrelax.core.level;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.kernel.Kernels;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;

/** The operator on one grid, for the planes in a part's window, and the arithmetic on its rows. */
public final class Level {
  public final Shape shape;
  public final Window window;
  public final Context context;

  private final int origin;
  private final int halfRow;
  private final int halfPlane;
  private final Plane[] planes;
  private final @Nullable Irregulars[] irregulars;
  private final int[] @Nullable [] extraStarts;
  private final long[] offsets;
  private final long[] scratch;
  private final long scratchBytes;
  private final long operatorBytesPerRow;

  public Level(Shape shape, Window window, ByPlane<Plane> operator, Context context) {
    this.shape = shape;
    this.window = window;
    this.context = context;
    origin = window.first() - 1;
    halfRow = shape.halfRow();
    halfPlane = shape.halfPlane();
    planes = new Plane[window.end() + 1 - origin];
    Arrays.setAll(planes, i -> operator.get(origin + i));
    offsets = new long[planes.length + 1];
    long operatorBytes = 0;
    long largest = 0;
    for (int i = 0; i < planes.length; i++) {
      offsets[i + 1] = offsets[i] + stride(shape, planes[i].homes.length);
      largest = Math.max(largest, offsets[i + 1] - offsets[i]);
      operatorBytes += planes[i].byteSize();
    }
    operatorBytesPerRow = operatorBytes / planes.length / shape.rows();
    scratchBytes = largest;
    scratch = new long[context.workers().count()];
    irregulars = new Irregulars[planes.length];
    extraStarts = new int[planes.length][];
    context.workers().split(1, planes.length - 1, 16, (from, to, _) -> index(from, to));
  }

  /** The bytes from one plane of values to the next: an odd number of cache lines. */
  static long stride(Shape shape, int extras) {
    return 8L * Stencil.BLOCK * (Math.ceilDiv(shape.elements() + extras, Stencil.BLOCK) | 1);
  }

  private void index(int from, int to) {
    for (int i = from; i < to; i++) {
      if (planes[i].nodes.length > 0) {
        int toBelow = (int) ((offsets[i - 1] - offsets[i]) / 8);
        int toAbove = (int) ((offsets[i + 1] - offsets[i]) / 8);
        irregulars[i] =
            new Irregulars(
                shape, window.wrap(origin + i), planes[i], planes[i - 1], toBelow, toAbove);
      }
      if (planes[i].homes.length > 0) {
        int[] rows = planes[i].homes.clone();
        Arrays.setAll(rows, extra -> shape.row(rows[extra]));
        extraStarts[i] = new Buckets(rows, shape.rows()).starts;
      }
    }
  }

  public Plane plane(int plane) {
    return planes[plane - origin];
  }

  /** New values, all zero. */
  public Values values() {
    return new Values(window, offsets, context.memory());
  }

  /** One of a worker's two spare planes. */
  public long scratch(int worker, int which) {
    if (scratch[worker] == 0) {
      scratch[worker] = context.memory().allocate(2 * scratchBytes);
    }
    return scratch[worker] + which * scratchBytes;
  }

  long operatorBytesPerRow() {
    return operatorBytesPerRow;
  }

  /** Relaxes the nodes of one phase in a range of rows. */
  public void relax(
      int plane,
      int fromRow,
      int toRow,
      int phase,
      boolean reversed,
      Values u,
      Values b,
      double omega) {
    long at = u.at(plane);
    if (phase < 2) {
      int half = phase + (window.periodic() ? window.wrap(plane) : plane) & 1;
      stencil(plane, fromRow, toRow, half, u, b.at(plane), at, 1, omega);
    }
    Irregulars sparse = irregulars[plane - origin];
    if (sparse != null) {
      sparse.apply(phase, fromRow, toRow, reversed, at, b.at(plane), at, 1, omega);
    }
  }

  /** Puts b - A u for a range of rows into the plane at {@code out}. */
  public void residual(int plane, int fromRow, int toRow, Values u, Values b, long out) {
    evaluate(plane, fromRow, toRow, u, b, out, 0);
  }

  /** As {@link #residual}, with each entry divided by its diagonal. */
  public void scaledResidual(int plane, int fromRow, int toRow, Values u, Values b, long out) {
    evaluate(plane, fromRow, toRow, u, b, out, 1);
  }

  private void evaluate(
      int plane, int fromRow, int toRow, Values u, Values b, long out, double omega) {
    for (int half = 0; half < 2; half++) {
      stencil(plane, fromRow, toRow, half, u, b.at(plane), out, 0, omega);
    }
    Irregulars sparse = irregulars[plane - origin];
    for (int phase = 0; sparse != null && phase < shape.phases(); phase++) {
      sparse.apply(phase, fromRow, toRow, false, u.at(plane), b.at(plane), out, 0, omega);
    }
  }

  private void stencil(
      int plane,
      int fromRow,
      int toRow,
      int half,
      Values u,
      long b,
      long out,
      double keep,
      double omega) {
    Plane here = planes[plane - origin];
    Plane below = planes[plane - origin - 1];
    long at = u.at(plane);
    Kernels.stencil(
        here.table,
        here.pool,
        below.table,
        below.pool,
        half * halfPlane + fromRow * halfRow,
        half * halfPlane + toRow * halfRow,
        at,
        at + 8L * halfPlane * (1 - 2 * half),
        halfRow == halfPlane ? 0 : 8L * halfRow,
        u.at(plane + 1),
        u.at(plane - 1),
        b,
        out,
        keep,
        omega);
  }

  /** out = a x + b y for the cells in a range of rows of the planes at these addresses. */
  public void combine(int fromRow, int toRow, long out, double a, long x, double b, long y) {
    for (int half = 0; half < 2; half++) {
      long at = 8L * (half * halfPlane + fromRow * halfRow);
      Kernels.combine(out + at, a, x + at, b, y + at, (toRow - fromRow) * halfRow);
    }
  }

  /** Zeroes the nodes in a range of rows, extra ones too. */
  public void clear(int plane, int fromRow, int toRow, Values values) {
    long at = values.at(plane);
    combine(fromRow, toRow, at, 0, at, 0, at);
    int[] starts = extraStarts[plane - origin];
    if (starts != null) {
      for (int extra = starts[fromRow]; extra < starts[toRow]; extra++) {
        Native.set(at + 8L * (2 * halfPlane + extra), 0);
      }
    }
  }
}
