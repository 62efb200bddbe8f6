package org.overrelax.core.read;

import com.google.common.primitives.ImmutableIntArray;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.overrelax.core.problem.Words;

/** What a file's stored numbers stand for. */
public sealed interface Coding {
  /** The colour of a pixel that cannot be seen, whatever its red, green and blue. */
  int TRANSPARENT = -1;

  /** Empty for a colour that is not a grey. */
  OptionalDouble number(double stored);

  /** As 0xRRGGBB; empty for a number that is no level of grey. */
  OptionalInt colour(double stored);

  /** A stored number as a user would write it in a label. */
  default String describe(double stored) {
    var number = number(stored);
    return number.isPresent()
        ? Words.number(number.getAsDouble(), 10)
        : name(colour(stored).orElseThrow());
  }

  static int fromArgb(int argb) {
    return argb >>> 24 == 0 ? TRANSPARENT : argb & 0xffffff;
  }

  private static String name(int colour) {
    return colour == TRANSPARENT ? "transparent" : "#%06x".formatted(colour);
  }

  /** Numbers, perhaps packed into a smaller range. */
  record Scaled(double factor, double offset) implements Coding {
    static final Coding PLAIN = new Scaled(1, 0);

    @Override
    public OptionalDouble number(double stored) {
      return OptionalDouble.of(stored * factor + offset);
    }

    @Override
    public OptionalInt colour(double stored) {
      int level = (int) stored;
      return level == stored && level >>> 8 == 0
          ? OptionalInt.of(level * 0x010101)
          : OptionalInt.empty();
    }
  }

  /** Indices into a list of colours. The index is the number, as in NumPy and ImageJ. */
  record Palette(ImmutableIntArray colours) implements Coding {
    @Override
    public OptionalDouble number(double stored) {
      return OptionalDouble.of(stored);
    }

    @Override
    public OptionalInt colour(double stored) {
      return stored < colours.length()
          ? OptionalInt.of(colours.get((int) stored))
          : OptionalInt.empty();
    }

    @Override
    public String describe(double stored) {
      return (int) stored + " (" + name(colour(stored).orElse(TRANSPARENT)) + ")";
    }
  }

  /** Colours. A grey counts as its level, so a mask reads the same when saved in colour. */
  record Rgb() implements Coding {
    @Override
    public OptionalDouble number(double stored) {
      int blue = (int) stored & 0xff;
      return stored == blue * 0x010101 ? OptionalDouble.of(blue) : OptionalDouble.empty();
    }

    @Override
    public OptionalInt colour(double stored) {
      return OptionalInt.of((int) stored);
    }
  }
}
