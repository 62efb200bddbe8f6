package org.overrelax.core.problem;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.io.Files;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** How messages and summaries spell things. */
public final class Words {
  private Words() {}

  /** A number to so many significant digits, without trailing zeros. */
  public static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    var rounded = new BigDecimal(value).round(new MathContext(digits)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -4 && exponent < Math.max(6, digits)
        ? rounded.toPlainString()
        : rounded.movePointLeft(exponent).toPlainString() + "e" + exponent;
  }

  public static String number(double value) {
    return number(value, 6);
  }

  /** Such as {@code 1 cell} or {@code 1,000 cells}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Such as {@code 1.38 MB}. */
  public static String bytes(long bytes) {
    int thousands = Math.clamp((long) Math.log10((double) bytes) / 3, 1, 4);
    return number((double) bytes / Math.pow(1000, thousands), 3)
        + " "
        + "kMGT".charAt(thousands - 1)
        + "B";
  }

  /** A box's first sizes, such as {@code 300 x 500}. */
  public static String size(Box box, int dimensions) {
    int[] sizes = {box.nx(), box.ny(), box.nz()};
    return Arrays.stream(sizes, 0, dimensions)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(" x "));
  }

  /** Such as {@code cell x=2, y=1}, from a cell's indices. */
  public static String cell(int[] cell, int dimensions) {
    return "cell x=" + cell[0] + ", y=" + cell[1] + (dimensions == 3 ? ", z=" + cell[2] : "");
  }

  /** A user's text, cut short and rid of anything that could steer a terminal. */
  public static String quote(String text) {
    return "'"
        + CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, 60, "..."), '?')
        + "'";
  }

  /** What follows the last dot of a file's name, in lower case. */
  public static String extension(Path file) {
    return Files.getFileExtension(file.toString()).toLowerCase(Locale.ROOT);
  }
}
