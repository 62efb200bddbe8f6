package org.overrelax.core.read;

import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Words;

/** Picks cells of an array: by a number, a range of numbers or a colour. */
public record Label(String text, double low, double high, OptionalInt colour) {
  private static final String NUMBER = "([-+]?\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?)";
  private static final Pattern RANGE =
      Pattern.compile(NUMBER + "(?:\\s*\\.\\.\\s*" + NUMBER + ")?");
  private static final Pattern COLOUR = Pattern.compile("#[0-9a-f]{6}");

  /** Reads {@code 85}, {@code 0..127}, {@code #ff0000} or {@code transparent}. */
  public static Label parse(String given) {
    String text = given.strip().toLowerCase(Locale.ROOT);
    var range = RANGE.matcher(text);
    if (range.matches()) {
      double low = Double.parseDouble(range.group(1));
      double high = range.group(2) == null ? low : Double.parseDouble(range.group(2));
      if (high < low) {
        throw new BadInputException(
            Words.quote(given) + " runs downwards; put the lower end first");
      }
      return new Label(text, low, high, OptionalInt.empty());
    }
    if (COLOUR.matcher(text).matches() || text.equals("transparent")) {
      int colour =
          text.startsWith("#") ? Integer.parseInt(text.substring(1), 16) : Coding.TRANSPARENT;
      return new Label(text, 0, 0, OptionalInt.of(colour));
    }
    throw new BadInputException(
        Words.quote(given)
            + " is no label; give a number, a range such as 0..127, a colour such as #ff0000, or transparent");
  }

  public boolean picks(Dataset data, double stored) {
    if (data.isGap(stored)) {
      return false;
    }
    if (colour.isPresent()) {
      return colour.equals(data.coding().colour(stored));
    }
    double number = data.coding().number(stored).orElse(Double.NaN);
    return (low <= number && number <= high) || means(low, number) || means(high, number);
  }

  /** Whole labels are exact, or those of a large segmentation would run together. */
  private static boolean means(double typed, double number) {
    return typed != Math.rint(typed) && Dataset.isNear(typed, number);
  }

  /** Says that a file has no such cell, and what it has instead. */
  public String absence(Dataset data) {
    return "%s has no cell with the label %s; it holds %s"
        .formatted(data.file(), text, Translation.contents(data));
  }
}
