package org.overrelax.core.read;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Words;

/** The numbers of one text file, with a decimal point or a decimal comma but never both. */
final class TextNumbers {
  /** Stands for runs of spaces and tabs. */
  static final char BLANKS = ' ';

  private static final long LARGEST_FILE = 2L << 30;

  /** In characters. The library's own limits stop at 16,384 columns, or as many blanks. */
  private static final int LONGEST_LINE = 1 << 30;

  private static final CharMatcher PADDING =
      CharMatcher.whitespace().or(CharMatcher.is('"')).precomputed();
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

  private final Path file;

  /** Where semicolons separate the columns, a point may mark thousands; elsewhere a comma may. */
  private final char foreignMark;

  private final char usualMark;
  private boolean usualSeen;
  private boolean surelyDecimal;

  /** The last number that had the foreign mark. */
  private String doubt = "";

  TextNumbers(Path file, char separator) {
    this.file = file;
    foreignMark = separator == ';' ? '.' : ',';
    usualMark = separator == ';' ? ',' : '.';
  }

  // Text follows a closing quote in titles, and whenever a wrong separator is tried. The option's
  // successor allows only blanks there.
  @SuppressWarnings("removal")
  static CsvReader<CsvRecord> lines(Path file, char separator) throws IOException {
    if (Files.size(file) > LARGEST_FILE) {
      throw new IOException("text is read up to 2 GiB; save a larger array as .npy");
    }
    return CsvReader.builder()
        .fieldSeparator(separator)
        .detectBomHeader(true)
        .commentStrategy(CommentStrategy.NONE)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowExtraCharsAfterClosingQuote(true)
        .maxBufferSize(LONGEST_LINE)
        .build(
            CsvRecordHandler.of(handler ->
                handler
                    .maxFields(LONGEST_LINE)
                    .maxFieldSize(LONGEST_LINE)
                    .maxRecordSize(LONGEST_LINE)),
            file);
  }

  static List<String> cells(CsvRecord line, char separator) {
    var cells = new ArrayList<String>(line.getFieldCount());
    for (String field : line.getFields()) {
      if (separator != BLANKS) {
        cells.add(PADDING.trimFrom(field));
      } else if (CharMatcher.whitespace().matchesAnyOf(field)) {
        WORDS.split(field).forEach(cells::add);
      } else if (!field.isEmpty()) {
        cells.add(field);
      }
    }
    return cells;
  }

  /** Empty if the text is no number. */
  static OptionalDouble parse(String text) {
    String plain = text.replace(',', '.').replace('−', '-');
    if (!looksNumeric(plain)) {
      return switch (plain.toLowerCase(Locale.ROOT)) {
        case "nan", "-nan", "na", "#n/a" -> OptionalDouble.of(Double.NaN);
        case "inf", "infinity" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
        case "-inf", "-infinity" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
        default -> OptionalDouble.empty();
      };
    }
    try {
      return OptionalDouble.of(JavaDoubleParser.parseDouble(plain));
    } catch (NumberFormatException e) {
      return OptionalDouble.empty();
    }
  }

  /** Java's syntax also allows 1f, 0x1p3 and control characters. A CharMatcher is slower by far. */
  private static boolean looksNumeric(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < '+' || c > '9') && c != 'e' && c != 'E') {
        return false;
      }
    }
    return true;
  }

  double[] read(List<String> texts, long line) {
    double[] values = new double[texts.size()];
    Arrays.setAll(values, i -> read(texts.get(i), line));
    return values;
  }

  double read(String text, long line) {
    double value =
        parse(text)
            .orElseThrow(() ->
                fault(
                    line,
                    text.isEmpty()
                        ? "a cell is empty; write a number, or nan"
                        : Words.quote(text)
                            + " is not a number; write one without units or thousands marks"));
    usualSeen = usualSeen || text.indexOf(usualMark) >= 0;
    if (text.indexOf(foreignMark) >= 0) {
      surelyDecimal = surelyDecimal || !MAYBE_THOUSANDS.matcher(text).matches();
      doubt = text;
    }
    if (usualSeen && !doubt.isEmpty()) {
      throw fault(
          line,
          "both decimal points and commas appear, as in "
              + Words.quote(doubt)
              + "; use one of them, and no thousands marks");
    }
    return value;
  }

  /** Call it after the last number, when nothing more can settle what a mark meant. */
  void requireUnambiguous() throws IOException {
    if (!doubt.isEmpty() && !surelyDecimal) {
      throw new IOException(
          "the mark in "
              + Words.quote(doubt)
              + " could set off decimals or thousands; save it with commas between columns, decimal points and no other marks");
    }
  }

  BadInputException fault(long line, String message) {
    return new BadInputException(file + ", line " + line + ": " + message);
  }
}
