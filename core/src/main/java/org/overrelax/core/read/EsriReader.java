package org.overrelax.core.read;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.overrelax.core.problem.Box;

/** An ESRI ASCII grid. Its first row, the northern one, is y = 0. */
final class EsriReader {
  private static final Set<String> KEYS =
      Set.of(
          "ncols",
          "nrows",
          "xllcorner",
          "yllcorner",
          "xllcenter",
          "yllcenter",
          "cellsize",
          "dx",
          "dy",
          "nodata_value");

  /** The format's own default. */
  private static final double NO_DATA = -9999;

  private final Map<String, Double> header = new HashMap<>();
  private final Spool spool = new Spool(Sample.FLOAT64);
  private final TextNumbers numbers;
  private long count;

  private EsriReader(Path file) {
    numbers = new TextNumbers(file, TextNumbers.BLANKS);
  }

  static Dataset read(Path file) throws IOException {
    var reader = new EsriReader(file);
    try (var lines = TextNumbers.lines(file, TextNumbers.BLANKS)) {
      lines.forEach(reader::take);
    }
    reader.numbers.requireUnambiguous();
    return reader.dataset(file);
  }

  private void take(CsvRecord record) {
    List<String> words = TextNumbers.cells(record, TextNumbers.BLANKS);
    long line = record.getStartingLineNumber();
    String key = words.size() == 2 ? words.getFirst().toLowerCase(Locale.ROOT) : "";
    if (count == 0 && KEYS.contains(key)) {
      header.put(key, numbers.read(words.getLast(), line));
    } else {
      // The format lets a row break anywhere, so only the total tells a missing value.
      spool.put(count, numbers.read(words, line), 0, words.size());
      count += words.size();
    }
  }

  private Dataset dataset(Path file) throws IOException {
    Box shape = DataFiles.shape((long) entry("nrows"), (long) entry("ncols"));
    if (count != shape.cellCount()) {
      throw new IOException(
          "it has %,d values, but ncols and nrows promise %,d; export it again"
              .formatted(count, shape.cellCount()));
    }
    double width = entry("cellsize", "dx");
    double height = entry("cellsize", "dy");
    var frame = new Dataset.MapFrame(width, height, corner("xll", width), corner("yll", height));
    return new Dataset(
        file,
        2,
        shape,
        spool.contents(file, shape),
        Coding.Scaled.PLAIN,
        List.of(header.getOrDefault("nodata_value", NO_DATA)),
        Optional.of(frame));
  }

  private double corner(String prefix, double cell) throws IOException {
    return entry(prefix + "corner", prefix + "center")
        - (header.containsKey(prefix + "corner") ? 0 : cell / 2);
  }

  private double entry(String... spellings) throws IOException {
    return Stream.of(spellings)
        .filter(header::containsKey)
        .findFirst()
        .map(header::get)
        .orElseThrow(() ->
            new IOException("its header has no " + spellings[0] + ", as an ESRI ASCII grid must"));
  }
}
