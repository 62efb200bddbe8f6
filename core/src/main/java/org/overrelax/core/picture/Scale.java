package org.overrelax.core.picture;

import java.util.stream.LongStream;
import org.overrelax.core.problem.Words;

/** Maps a range of values onto a range of pixels, which may run backwards. */
record Scale(double low, double high, double from, double to) {
  double pixel(double value) {
    return from + (to - from) * (value - low) / (high - low);
  }

  double value(double pixel) {
    return low + (high - low) * (pixel - from) / (to - from);
  }

  double first() {
    return Math.min(from, to);
  }

  double last() {
    return Math.max(from, to);
  }

  /** Round values in the range, at least so many pixels and {@code finest} apart. */
  double[] ticks(int pixels, double finest) {
    double step = step(pixels, finest);
    return LongStream.rangeClosed(
            (long) Math.ceil(low / step - 1e-6), (long) Math.floor(high / step + 1e-6))
        .mapToDouble(i -> i * step)
        .toArray();
  }

  /** A tick with the digits that tell it from its neighbours. */
  String label(double tick) {
    double size = Math.max(Math.abs(low), Math.abs(high));
    return Words.number(tick, 3 + Math.max(0, (int) Math.ceil(Math.log10(size / (high - low)))));
  }

  private double step(int pixels, double finest) {
    double least = Math.max(finest, (high - low) * Math.min(0.4, pixels / (last() - first())));
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  }
}
