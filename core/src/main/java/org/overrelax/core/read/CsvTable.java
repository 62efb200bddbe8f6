package org.overrelax.core.read;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Words;

/** A table of numbers as a spreadsheet or NumPy saves it. The first row is y = 0. */
final class CsvTable {
  /** Commas come after the marks that go with decimal commas. */
  private static final List<Character> SEPARATORS = List.of(';', '\t', '|', ',');

  private static final int LINES_SAMPLED = 100;

  /**
   * A spreadsheet's error, such as #DIV/0!, #WERT! or #N/A. It is a cell, not a comment or title.
   */
  private static final Pattern ERROR = Pattern.compile("#[^\\s\\p{Ll}]+[!?]|#N/?\\p{Lu}|Err:\\d+");

  private final DataFiles.Choice choice;
  private final char separator;
  private final TextNumbers numbers;
  private final Spool spool = new Spool(Sample.FLOAT64);

  /** Whether the last heading starts with an empty cell, as pandas and R leave above an index. */
  private boolean cornerIsBlank;

  private int margin;
  private int columns;
  private int rows;

  private CsvTable(Path file, DataFiles.Choice choice) throws IOException {
    this.choice = choice;
    separator = separator(file);
    numbers = new TextNumbers(file, separator);
  }

  static Dataset read(Path file, DataFiles.Choice choice) throws IOException {
    var table = new CsvTable(file, choice);
    try (var lines = TextNumbers.lines(file, table.separator)) {
      lines.forEach(table::take);
    }
    if (table.rows == 0) {
      throw new IOException("it has no row of numbers");
    }
    table.numbers.requireUnambiguous();
    Box shape = DataFiles.shape(table.rows, table.columns);
    return new Dataset(file, 2, shape, table.spool.contents(file, shape));
  }

  /** The first mark that splits some early line into cells, of which the last is a number. */
  private static char separator(Path file) throws IOException {
    for (char mark : SEPARATORS) {
      try (var lines = TextNumbers.lines(file, mark)) {
        if (lines.stream()
            .limit(LINES_SAMPLED)
            .map(line -> TextNumbers.cells(line, mark))
            .anyMatch(CsvTable::endsInNumber)) {
          return mark;
        }
      }
    }
    return TextNumbers.BLANKS;
  }

  private static boolean endsInNumber(List<String> cells) {
    int end = end(cells);
    return cells.size() > 1 && end > 0 && isNumber(cells.get(end - 1));
  }

  private void take(CsvRecord record) {
    long line = record.getStartingLineNumber();
    if (line <= choice.skipRows().orElse(0)) {
      return;
    }
    List<String> cells = TextNumbers.cells(record, separator);
    cells = cells.subList(Math.min(choice.skipColumns(), cells.size()), cells.size());
    boolean title = rows == 0 && cells.stream().noneMatch(cell -> isNumber(cell) || isError(cell));
    if (title && end(cells) > 0) {
      cornerIsBlank = cells.getFirst().isEmpty();
    }
    if (title || end(cells) == 0 || isComment(cells.getFirst())) {
      return;
    }
    if (rows == 0) {
      measure(cells, line);
    }
    if (end(cells) - margin != columns
        || !cells.subList(0, margin).stream().allMatch(String::isEmpty)) {
      throw numbers.fault(
          line,
          "this row does not fill the %d columns of the first; give every cell a number or nan, and set skip_rows or skip_columns to pass over headings"
              .formatted(columns));
    }
    double[] row = numbers.read(cells.subList(margin, margin + columns), line);
    spool.put((long) rows++ * columns, row, 0, columns);
  }

  private void measure(List<String> cells, long line) {
    margin = (int) cells.stream().takeWhile(String::isEmpty).count();
    columns = end(cells) - margin;
    for (String cell : cells) {
      if (!cell.isEmpty() && !isNumber(cell)) {
        throw numbers.fault(
            line,
            "%s is not a number; write one without units or thousands marks, or pass over headings with skip_rows = %d or skip_columns"
                .formatted(Words.quote(cell), line));
      }
    }
    if (margin == 0 && cornerIsBlank && choice.skipRows().isEmpty()) {
      throw numbers.fault(
          line,
          "the first column has no heading, and could number the rows; set skip_columns = 1 to pass over it, or skip_rows = %d to keep it"
              .formatted(line - 1));
    }
    boolean counts =
        IntStream.range(0, columns)
            .allMatch(i -> cells.get(margin + i).equals(Integer.toString(i)));
    // Short rows of 0 and 1 are masks; longer counts are as likely the heading that pandas writes.
    if (counts && columns > 2 && choice.skipRows().isEmpty()) {
      throw numbers.fault(
          line,
          "0, 1, 2... could be headings or values; set skip_rows = %d to pass over this row, or %d to keep it"
              .formatted(line, line - 1));
    }
  }

  private static boolean isComment(String firstCell) {
    return firstCell.startsWith("#") && !isError(firstCell);
  }

  private static boolean isError(String cell) {
    return ERROR.matcher(cell).matches();
  }

  private static boolean isNumber(String cell) {
    return !cell.isEmpty() && TextNumbers.parse(cell).isPresent();
  }

  /** How many cells are left without the empty ones at the end. */
  private static int end(List<String> cells) {
    return cells.size() - (int) cells.reversed().stream().takeWhile(String::isEmpty).count();
  }
}
