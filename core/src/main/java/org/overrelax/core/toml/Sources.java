package org.overrelax.core.toml;

import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.read.DataFiles;
import org.overrelax.core.read.Dataset;

/** Opens the arrays that a problem file names, each once. */
final class Sources {
  private static final List<String> KEYS =
      List.of("file", "dataset", "skip_rows", "skip_columns", "no_data", "flip_y");

  private record Key(Path file, DataFiles.Choice choice) {}

  private final Map<Key, Dataset> opened = new HashMap<>();

  /** The keys that say which array is meant, with some that say what to make of it. */
  static String[] keys(String... more) {
    return Stream.concat(KEYS.stream(), Stream.of(more)).toArray(String[]::new);
  }

  /** Every table under an entry that names a file, in the order of the problem file. */
  static Stream<Entry> under(Entry entry) {
    if (entry.isList()) {
      return entry.items().stream().flatMap(Sources::under);
    }
    if (!entry.isTable()) {
      return Stream.of();
    }
    return entry.find("file").filter(file -> !file.isTable()).isPresent()
        ? Stream.of(entry)
        : entry.entries().stream().flatMap(Sources::under);
  }

  static boolean isFlipped(Entry source) {
    return source.find("flip_y").map(Entry::truth).orElse(false);
  }

  Dataset open(Entry source) {
    var skipRows =
        source
            .find("skip_rows")
            .map(rows -> OptionalInt.of(Ints.saturatedCast(rows.count())))
            .orElse(OptionalInt.empty());
    int skipColumns = Ints.saturatedCast(source.find("skip_columns").map(Entry::count).orElse(0L));
    var key =
        new Key(
            source.require("file").path(),
            new DataFiles.Choice(source.find("dataset").map(Entry::text), skipRows, skipColumns));
    List<Entry> gaps =
        source
            .find("no_data")
            .map(entry -> entry.isList() ? entry.items() : List.of(entry))
            .orElse(List.of());
    Dataset data =
        source
            .blame(() -> opened.computeIfAbsent(key, _ -> DataFiles.open(key.file(), key.choice())))
            .withNoData(gaps.stream().map(Entry::anyNumber).toList());
    return isFlipped(source)
        ? data.arranged(data.dimensions(), data.shape(), flipped(data.stored(), data.shape().ny()))
        : data;
  }

  private static Field flipped(Field field, int rows) {
    return (box, into) -> {
      double[] mirror =
          field.values(new Box(box.x(), rows - box.end(1), box.z(), box.nx(), box.ny(), box.nz()));
      for (int z = 0; z < box.nz(); z++) {
        for (int y = 0; y < box.ny(); y++) {
          System.arraycopy(
              mirror,
              (z * box.ny() + box.ny() - 1 - y) * box.nx(),
              into,
              (z * box.ny() + y) * box.nx(),
              box.nx());
        }
      }
    };
  }
}
