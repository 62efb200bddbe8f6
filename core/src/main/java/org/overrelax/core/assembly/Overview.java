package org.overrelax.core.assembly;

import java.util.Arrays;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.job.Wall;
import org.overrelax.core.level.Context;
import org.overrelax.core.level.Runs;

/**
 * What a first look at all the inputs shows.
 *
 * @param offset what is taken off u while solving: the value nearest zero within the range of the
 *     given ones. Without it, a millikelvin on 300 K would drown in rounding
 * @param leastFixed infinite, like {@code mostFixed}, when no cell is fixed
 * @param contrast the largest ratio between positive values of k on one axis
 * @param connected whether every cell is plainly tied to a given value, with no barrier between
 */
public record Overview(
    double offset, double leastFixed, double mostFixed, double contrast, boolean connected) {
  private static final Quantity[] SCANNED = {
    Quantity.KX, Quantity.KY, Quantity.KZ, Quantity.C, Quantity.FIXED
  };
  private static final int C = 3;
  private static final int FIXED = 4;

  // Three maxima for each quantity.
  private static final int MOST = 0;
  private static final int MINUS_LEAST = 1;
  private static final int MINUS_LEAST_POSITIVE = 2;

  /** Takes a round, which also brings the neighbours' inputs. */
  static Overview of(InputPlanes inputs, Context context) {
    Tally all = context.team().round(inputs.borders(), scan(inputs, context), () -> {});
    double contrast = 1;
    boolean barriers = false;
    for (int axis = 0; axis < 3; axis++) {
      double most = all.maximum(3 * axis + MOST);
      contrast = Math.max(contrast, most / -all.maximum(3 * axis + MINUS_LEAST_POSITIVE));
      barriers |= all.maximum(3 * axis + MINUS_LEAST) >= 0;
    }
    double leastFixed = -all.maximum(3 * FIXED + MINUS_LEAST);
    double mostFixed = all.maximum(3 * FIXED + MOST);
    boolean absorbs = all.maximum(3 * C + MOST) > 0;
    double least = absorbs ? Math.min(leastFixed, 0) : leastFixed;
    double most = absorbs ? Math.max(mostFixed, 0) : mostFixed;
    Geometry geometry = inputs.geometry;
    for (int side = 0; side < 6; side++) {
      if (geometry.anchors(side)) {
        Wall wall = geometry.job.wall(geometry.face(side));
        least = Math.min(least, wall.ambient().stream().min().orElseThrow());
        most = Math.max(most, wall.ambient().stream().max().orElseThrow());
      }
    }
    boolean anchored = least <= most;
    double offset = anchored ? Math.clamp(0, least + 0.0, most + 0.0) : 0;
    return new Overview(offset, leastFixed, mostFixed, contrast, anchored && !barriers);
  }

  /** For when barriers cut every cell off from the given values, which then say nothing of u. */
  Overview withoutOffset() {
    return new Overview(0, leastFixed, mostFixed, contrast, connected);
  }

  private static Tally scan(InputPlanes inputs, Context context) {
    Job job = inputs.geometry.job;
    double[] maxima = new double[3 * SCANNED.length];
    Arrays.fill(maxima, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < SCANNED.length; i++) {
      Quantity quantity = SCANNED[i];
      int at = 3 * i;
      if (i > 0 && job.supply(quantity).equals(job.supply(SCANNED[i - 1]))) {
        System.arraycopy(maxima, at - 3, maxima, at, 3);
      } else if (!job.supply(quantity).varies()) {
        note(new double[] {job.supply(quantity).constant()}, maxima, at);
      } else {
        context
            .workers()
            .split(
                inputs.window.from(),
                inputs.window.to(),
                64,
                (from, to, _) -> {
                  double[] values = inputs.buffer(quantity);
                  for (int plane = from; plane < to; plane++) {
                    inputs.load(quantity, plane, values);
                    note(values, maxima, at);
                  }
                });
      }
    }
    return Tally.ofMaxima(Arrays.stream(maxima).map(Tally::blurred).toArray());
  }

  /** Passes over NaN. */
  private static void note(double[] values, double[] maxima, int at) {
    double most = Double.NEGATIVE_INFINITY;
    double least = Double.POSITIVE_INFINITY;
    double leastPositive = Double.POSITIVE_INFINITY;
    for (int from = 0, end; from < values.length; from = end) {
      int run = Runs.length(values, from, values.length - from);
      end = run > 0 ? from + run : Math.min(from + Runs.SHORTEST, values.length);
      for (int i = from, last = run > 0 ? from + 1 : end; i < last; i++) {
        double value = values[i];
        most = value > most ? value : most;
        least = value < least ? value : least;
        leastPositive = value < leastPositive && value > 0 ? value : leastPositive;
      }
    }
    synchronized (maxima) {
      maxima[at + MOST] = Math.max(maxima[at + MOST], most);
      maxima[at + MINUS_LEAST] = Math.max(maxima[at + MINUS_LEAST], -least);
      maxima[at + MINUS_LEAST_POSITIVE] =
          Math.max(maxima[at + MINUS_LEAST_POSITIVE], -leastPositive);
    }
  }
}
