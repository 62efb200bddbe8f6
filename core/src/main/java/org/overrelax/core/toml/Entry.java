package org.overrelax.core.toml;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.overrelax.core.formula.Formula;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.FileFault;
import org.overrelax.core.problem.Home;
import org.overrelax.core.problem.Words;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * A value in a TOML file, which knows its place there and so can word its own faults.
 *
 * @param name its keys from the root, joined by dots
 */
record Entry(Path file, TomlPosition position, String name, String key, Object value) {
  private static final int LARGEST_FILE = 4 << 20;

  static Entry root(Path file) {
    String text;
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new IOException(
            "a problem file has at most 4 MiB; keep arrays in files of their own");
      }
      text = CharMatcher.is('\uFEFF').trimLeadingFrom(Files.readString(file));
    } catch (IOException e) {
      throw FileFault.reading(file, e);
    }
    var toml = Toml.parse(text);
    if (toml.hasErrors()) {
      var error = toml.errors().getFirst();
      int line = error.position().line();
      String source = text.lines().skip(line - 1L).findFirst().orElse("");
      throw new BadInputException(
          "%s, line %d: %s is not valid TOML. %s%s"
              .formatted(
                  file,
                  line,
                  Words.quote(source.strip()),
                  error.getMessage(),
                  hint(source, String.valueOf(error.getMessage()))));
    }
    return new Entry(file, TomlPosition.positionAt(1, 1), "", "", toml);
  }

  private static String hint(String line, String complaint) {
    if (line.contains("\\")) {
      return ". Write file names with /";
    }
    return complaint.endsWith("expected a value")
        ? ". Put a formula in quotes, and a digit before a decimal point"
        : "";
  }

  String place() {
    return file + ", line " + position.line() + (name.isEmpty() ? "" : ", " + name);
  }

  BadInputException fault(String message) {
    return new BadInputException(place() + ": " + message);
  }

  /** Adds this place to any fault found in making something of the value. */
  <T> T blame(Supplier<T> making) {
    try {
      return making.get();
    } catch (BadInputException e) {
      throw e.getMessage() != null && e.getMessage().startsWith(file + ", line")
          ? e
          : fault(String.valueOf(e.getMessage()));
    }
  }

  boolean isTable() {
    return value instanceof TomlTable;
  }

  boolean isList() {
    return value instanceof TomlArray;
  }

  /** This table, which may have no other keys. */
  Entry only(String... keys) {
    for (Entry entry : entries()) {
      if (!List.of(keys).contains(entry.key())) {
        throw entry.fault(
            "this key is unknown; "
                + (name.isEmpty() ? "the file" : name)
                + " takes "
                + String.join(", ", keys));
      }
    }
    return this;
  }

  /** This table's entries, in the order of the file. */
  List<Entry> entries() {
    return table().keySet().stream()
        .map(this::require)
        .sorted(
            Comparator.comparingInt((Entry e) -> e.position().line())
                .thenComparingInt(e -> e.position().column()))
        .toList();
  }

  Optional<Entry> find(String child) {
    var path = List.of(child);
    String shown = CharMatcher.javaIsoControl().replaceFrom(child, '?');
    return Optional.ofNullable(table().get(path))
        .map(found ->
            new Entry(
                file,
                Objects.requireNonNullElse(table().inputPositionOf(path), position),
                name.isEmpty() ? shown : name + "." + shown,
                child,
                found));
  }

  Entry require(String child) {
    return find(child).orElseThrow(() -> fault(child + " is missing"));
  }

  /** A table within this one; an empty one if it is left out. */
  Entry section(String child) {
    return find(child).orElseGet(() -> new Entry(file, position, child, child, Toml.parse("")));
  }

  /** The one of these keys that this table has, if any. */
  Optional<Entry> oneOf(String... keys) {
    var found = entries().stream().filter(entry -> List.of(keys).contains(entry.key())).toList();
    if (found.size() > 1) {
      throw found.get(1).fault("it cannot stand beside " + found.getFirst().key() + "; keep one");
    }
    return found.stream().findFirst();
  }

  List<Entry> items() {
    if (!(value instanceof TomlArray array)) {
      throw fault("give a list in [ ]");
    }
    return IntStream.range(0, array.size())
        .mapToObj(i -> new Entry(file, position, name, key, array.get(i)))
        .toList();
  }

  List<Entry> items(int count) {
    if (!isList() || items().size() != count) {
      throw fault("give a list of " + count + " entries in [ ]");
    }
    return items();
  }

  /** A number, or a formula without variables. It may be NaN or infinite. */
  double anyNumber() {
    return switch (value) {
      case Number number -> number.doubleValue();
      case String formula -> blame(() -> Formula.number(formula));
      default -> throw fault("give a number");
    };
  }

  double number() {
    double number = anyNumber();
    if (!Double.isFinite(number)) {
      throw fault("give a finite number, not " + number);
    }
    return number;
  }

  /** An end of a range, which may be infinite. */
  double bound() {
    return Double.isInfinite(anyNumber()) ? anyNumber() : number();
  }

  double positive() {
    if (number() <= 0) {
      throw fault("give a number above 0, not " + Words.number(number()));
    }
    return number();
  }

  long count() {
    if (number() < 0 || number() != Math.rint(number())) {
      throw fault("give a whole number, not " + Words.number(number()));
    }
    return (long) number();
  }

  double[] numbers(int count) {
    return items(count).stream().mapToDouble(Entry::number).toArray();
  }

  boolean truth() {
    if (!(value instanceof Boolean truth)) {
      throw fault("give true or false, without quotes");
    }
    return truth;
  }

  String text() {
    if (!(value instanceof String text)) {
      throw fault("give text in quotes");
    }
    return text;
  }

  /** A file's name, relative to the TOML file. */
  Path path() {
    try {
      Path path = file.resolveSibling(Home.expand(text()));
      if (text().contains("\\") && !Files.exists(path)) {
        throw fault("there is no file " + Words.quote(text()) + "; write file names with /");
      }
      return path;
    } catch (InvalidPathException e) {
      throw fault(Words.quote(text()) + " is not a file name here: " + e.getReason());
    }
  }

  private TomlTable table() {
    if (!(value instanceof TomlTable table)) {
      throw fault("give a table, as in " + key + " = { key = value }");
    }
    return table;
  }
}
