package org.overrelax.core.level;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.kernel.ArrayKernels;
import org.overrelax.core.kernel.LineKernels;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.kernel.StencilKernels;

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
  private final Itinerary[] itineraries;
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
      offsets[i + 1] = offsets[i] + stride(shape, planes[i].sparse.homes.length);
      largest = Math.max(largest, offsets[i + 1] - offsets[i]);
      operatorBytes += planes[i].byteSize();
    }
    operatorBytesPerRow = operatorBytes / planes.length / shape.rows();
    scratchBytes = largest;
    scratch = new long[context.workers().count()];
    itineraries = new Itinerary[planes.length];
    irregulars = new Irregulars[planes.length];
    extraStarts = new int[planes.length][];
    var readers = context.workers().each(() -> new Coefficients(shape));
    var planners = context.workers().each(() -> new Itinerary.Planner(shape, context.memory()));
    context
        .workers()
        .split(
            1,
            planes.length - 1,
            16,
            (from, to, worker) -> index(from, to, readers.get(worker), planners.get(worker)));
  }

  /** The bytes from one plane of values to the next: an odd number of cache lines. */
  static long stride(Shape shape, int extras) {
    return 8L * Stencil.BLOCK * (Math.ceilDiv(shape.elements() + extras, Stencil.BLOCK) | 1);
  }

  @SuppressWarnings("ReferenceEquality") // Equal planes are one object.
  private void index(int from, int to, Coefficients reader, Itinerary.Planner planner) {
    for (int i = from; i < to; i++) {
      reader.load(planes[i], planes[i - 1]);
      boolean same = i > from && planes[i] == planes[i - 1] && planes[i] == planes[i - 2];
      itineraries[i] = same ? itineraries[i - 1] : planner.plan(reader);
      Plane.Sparse sparse = planes[i].sparse;
      if (sparse.nodes.length > 0) {
        int toBelow = (int) ((offsets[i - 1] - offsets[i]) / 8);
        int toAbove = (int) ((offsets[i + 1] - offsets[i]) / 8);
        irregulars[i] =
            new Irregulars(shape, window.wrap(origin + i), sparse.nodes, reader, toBelow, toAbove);
      }
      if (sparse.homes.length > 0) {
        int[] rows = sparse.homes.clone();
        Arrays.setAll(rows, extra -> shape.row(rows[extra]));
        extraStarts[i] = new Buckets(rows, shape.rows()).starts;
      }
    }
  }

  /** For each block, how many from it on have the same coefficients in every lane. */
  public void readRuns(int plane, int[] into) {
    Native.read(itineraries[plane - origin].runs(), into);
  }

  Plane plane(int plane) {
    return planes[plane - origin];
  }

  /** New values, all zero. */
  public Values values() {
    return new Values(window, offsets, context.memory());
  }

  /** One of a worker's two spare planes. Room for lines' carries follows them. */
  public long scratch(int worker, int which) {
    if (scratch[worker] == 0) {
      scratch[worker] = context.memory().allocate(2 * scratchBytes + 16L * halfRow);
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

  /**
   * Relaxes, each as a whole, the lines that run north from every second cell of a plane. The level
   * must have no irregular nodes.
   */
  void relaxLines(int plane, int phase, Values u, Values b, int worker) {
    int parity = phase + plane & 1;
    long w = scratch(worker, 0);
    long shares = scratch(worker, 1);
    Plane here = plane(plane);
    Plane below = plane(plane - 1);
    for (int row = 0; row < shape.rows(); row++) {
      int first = shape.start(parity, row) / Stencil.BLOCK;
      stencil(plane, row, row + 1, parity + row & 1, u, b.at(plane), w, 0, 0);
      LineKernels.eliminate(
          here.table,
          here.pool,
          below.table,
          below.pool,
          first,
          first + halfRow / Stencil.BLOCK,
          w,
          shares,
          scratch(worker, 2));
    }
    long next = w;
    for (int row = shape.rows() - 1; row >= 0; row--) {
      long at = 8L * shape.start(parity, row);
      LineKernels.substitute(w + at, shares + at, next, u.at(plane) + at, halfRow);
      next = w + at;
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
    Itinerary itinerary = itineraries[plane - origin];
    int from = half * shape.rows() + fromRow;
    int to = half * shape.rows() + toRow;
    if (keep == 0 && itinerary.gaps()) {
      long first = out + 8L * halfRow * from;
      ArrayKernels.clear(first, halfRow * (to - from));
    }
    long pool = plane(plane).pool;
    long poolBelow = plane(plane - 1).pool;
    long here = u.at(plane);
    long beside = here + 8L * (half == 0 ? halfPlane : -halfPlane);
    long row = halfRow < halfPlane ? 8L * halfRow : 0;
    long above = u.at(plane + 1);
    long below = u.at(plane - 1);
    Itinerary.Stretches list = itinerary.uniform();
    if (list.at(from) < list.at(to)) {
      StencilKernels.uniform(
          list.at(from),
          list.at(to),
          pool,
          poolBelow,
          here,
          beside,
          row,
          above,
          below,
          b,
          out,
          keep,
          omega);
    }
    list = itinerary.mixed();
    if (list.at(from) < list.at(to)) {
      StencilKernels.mixed(
          list.at(from),
          list.at(to),
          pool,
          poolBelow,
          here,
          beside,
          row,
          above,
          below,
          b,
          out,
          keep,
          omega);
    }
  }

  /** out = a x + b y for the cells in a range of rows of the planes at these addresses. */
  public void combine(int fromRow, int toRow, long out, double a, long x, double b, long y) {
    for (int half = 0; half < 2; half++) {
      long at = 8L * (half * halfPlane + fromRow * halfRow);
      ArrayKernels.combine(out + at, a, x + at, b, y + at, (toRow - fromRow) * halfRow);
    }
  }

  /** Zeroes the nodes in a range of rows, extra ones too. */
  public void clear(int plane, int fromRow, int toRow, Values values) {
    long at = values.at(plane);
    for (int half = 0; half < 2; half++) {
      ArrayKernels.clear(
          at + 8L * (half * halfPlane + fromRow * halfRow), (toRow - fromRow) * halfRow);
    }
    int[] starts = extraStarts[plane - origin];
    if (starts != null) {
      for (int extra = starts[fromRow]; extra < starts[toRow]; extra++) {
        Native.set(at + 8L * (2 * halfPlane + extra), 0);
      }
    }
  }
}
