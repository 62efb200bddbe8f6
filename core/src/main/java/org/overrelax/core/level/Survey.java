package org.overrelax.core.level;

import static org.overrelax.core.kernel.ArrayKernels.SURVEY_LANES;
import static org.overrelax.core.kernel.Stencil.BLOCK;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.kernel.ArrayKernels;
import org.overrelax.core.kernel.Native;

/**
 * Dot products and extremes over the finest level, that no cut, tile or vector width can change:
 * each half of a plane adds up in eight fixed lanes, and the planes are added exactly.
 */
public final class Survey {
  private static final int FIGURES = SURVEY_LANES / BLOCK;

  private final Level level;
  private final long lanes;
  private final double[] initial = new double[2 * SURVEY_LANES];
  private final double[] figures;

  /**
   * What the parts found together, of the five arrays given to {@link #add}.
   *
   * @param residual the largest |z|, times the scale given to {@link #combine}
   * @param flagged whether any part raised its flag
   */
  public record Findings(
      double zr,
      double zs,
      double pr,
      double ps,
      double residual,
      double leastX,
      double mostX,
      boolean flagged) {}

  public Survey(Level level) {
    this.level = level;
    int planes = level.window.to() - level.window.from();
    lanes = level.context.memory().allocate(8L * initial.length * planes);
    figures = new double[FIGURES * planes];
    for (int half = 0; half < initial.length; half += SURVEY_LANES) {
      Arrays.fill(initial, half + 5 * BLOCK, half + 6 * BLOCK, Double.POSITIVE_INFINITY);
      Arrays.fill(initial, half + 6 * BLOCK, half + 7 * BLOCK, Double.NEGATIVE_INFINITY);
    }
  }

  /** Takes in a range of rows of five planes. A plane's rows must come in order. */
  public void add(int plane, int fromRow, int toRow, long z, long p, long r, long s, long x) {
    int index = plane - level.window.from();
    long own = lanes + 8L * initial.length * index;
    if (fromRow == 0) {
      Native.write(initial, initial.length, own);
    }
    Shape shape = level.shape;
    Plane operator = level.plane(plane);
    for (int half = 0; half < 2; half++) {
      int from = (half * shape.rows() + fromRow) * shape.halfRow() / BLOCK;
      int to = from + (toRow - fromRow) * shape.halfRow() / BLOCK;
      long sums = own + 8L * half * SURVEY_LANES;
      ArrayKernels.survey(operator.table, operator.pool, from, to, z, p, r, s, x, sums);
    }
    if (toRow == shape.rows()) {
      fold(own, FIGURES * index);
    }
  }

  private void fold(long own, int at) {
    double[] values = new double[initial.length];
    Native.read(own, values, values.length);
    for (int figure = 0; figure < FIGURES; figure++) {
      double total = initial[figure * BLOCK];
      for (int i = 0; i < 2 * BLOCK; i++) {
        double value = values[i / BLOCK * SURVEY_LANES + figure * BLOCK + i % BLOCK];
        total =
            figure < 4
                ? total + value
                : figure == 5 ? Math.min(total, value) : Math.max(total, value);
      }
      figures[at + figure] = total;
    }
  }

  /** Takes a round, once a stage has passed all of the part's own planes to {@link #add}. */
  public Findings combine(double scale, boolean flag) {
    List<ExactSum> sums = Stream.generate(ExactSum::new).limit(4).toList();
    double largest = 0;
    double[] maxima = {Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY, flag ? 1 : 0};
    for (int at = 0; at < figures.length; at += FIGURES) {
      for (int figure = 0; figure < 4; figure++) {
        sums.get(figure).add(figures[at + figure]);
      }
      largest = Math.max(largest, figures[at + 4]);
      maxima[0] = Math.max(maxima[0], Tally.blurred(-figures[at + 5]));
      maxima[1] = Math.max(maxima[1], Tally.blurred(figures[at + 6]));
    }
    double residual = scale > 0 ? scale * largest : Tally.UNMEASURED;
    Tally all = level.context.team().combine(new Tally(residual, maxima, sums));
    return new Findings(
        all.sum(0),
        all.sum(1),
        all.sum(2),
        all.sum(3),
        all.residual(),
        -all.maximum(0),
        all.maximum(1),
        all.maximum(2) > 0);
  }
}
