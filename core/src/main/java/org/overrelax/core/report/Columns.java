package org.overrelax.core.report;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Words;

/** A table for a terminal: names on the left, and the other columns flush right. */
public final class Columns {
  private final List<List<String>> rows = new ArrayList<>();

  /** DoubleList get six digits, and NaN a dash. */
  public Columns row(String name, List<?> cells) {
    var row = new ArrayList<>(List.of(name));
    for (Object cell : cells) {
      row.add(
          cell instanceof Double number
              ? (number.isNaN() ? "-" : Words.number(number))
              : cell.toString());
    }
    rows.add(row);
    return this;
  }

  public Columns row(String name, Object cell) {
    return row(name, List.of(cell));
  }

  @Override
  public String toString() {
    int[] widths =
        IntStream.range(0, rows.stream().mapToInt(List::size).max().orElse(0))
            .map(this::width)
            .toArray();
    return rows.stream()
        .map(row ->
            IntStream.range(0, row.size())
                .mapToObj(i ->
                    i == 0
                        ? Strings.padEnd(row.get(i), widths[i], ' ')
                        : Strings.padStart(row.get(i), widths[i], ' '))
                .collect(Collectors.joining("  ", "  ", ""))
                .stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  private int width(int column) {
    return rows.stream()
        .filter(row -> column < row.size())
        .mapToInt(row -> row.get(column).length())
        .max()
        .orElse(0);
  }
}
