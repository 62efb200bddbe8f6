package org.overrelax.core.level;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One step over a level, in which no row depends on the step's result in another.
 *
 * @param radius how many planes and rows away it reads
 * @param target what it changes. Unless that is also read, its old values do not matter
 * @param wholePlanes whether it must be given all the rows of a plane at once, since they do depend
 *     on each other
 */
public record Stage(
    int radius, @Nullable Values target, List<Read> reads, boolean wholePlanes, Body body) {
  public Stage(int radius, @Nullable Values target, List<Read> reads, Body body) {
    this(radius, target, reads, false, body);
  }

  /** The step, on a range of rows of one plane. */
  @FunctionalInterface
  public interface Body {
    void run(int plane, int fromRow, int toRow, int worker);
  }

  /**
   * Values that a stage reads.
   *
   * @param need from how far into the overlap the stage runs, to how far it reads these
   */
  public record Read(Values values, IntUnaryOperator need) {
    public static Read within(int radius, Values values) {
      return new Read(values, reach -> reach + radius);
    }
  }

  /** One phase of an SOR sweep on A u = b. */
  public static Stage relax(
      Level level, int phase, boolean reversed, Values u, Values b, double omega) {
    return new Stage(
        1,
        u,
        List.of(Read.within(1, u), Read.within(0, b)),
        (plane, from, to, _) -> level.relax(plane, from, to, phase, reversed, u, b, omega));
  }

  static Stage relaxLines(Level level, int phase, Values u, Values b) {
    return new Stage(
        1,
        u,
        List.of(Read.within(1, u), Read.within(0, b)),
        true,
        (plane, _, _, worker) -> level.relaxLines(plane, phase, u, b, worker));
  }

  /** r = b - A u. */
  public static Stage residual(Level level, Values r, Values u, Values b) {
    return new Stage(
        1,
        r,
        List.of(Read.within(1, u), Read.within(0, b)),
        (plane, from, to, _) -> level.residual(plane, from, to, u, b, r.at(plane)));
  }

  /** y = a x + b y, on a level with no extra nodes. */
  public static Stage combine(Level level, double a, Values x, double b, Values y) {
    return new Stage(
        0,
        y,
        List.of(Read.within(0, x), Read.within(0, y)),
        (plane, from, to, _) ->
            level.combine(from, to, y.at(plane), a, x.at(plane), b, y.at(plane)));
  }

  public static Stage clear(Level level, Values values) {
    return new Stage(
        0, values, List.of(), (plane, from, to, _) -> level.clear(plane, from, to, values));
  }
}
