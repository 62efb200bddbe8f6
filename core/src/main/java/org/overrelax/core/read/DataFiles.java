package org.overrelax.core.read;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.FileFault;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Words;

/** Opens an array in any of the formats, which its extension names. */
public final class DataFiles {
  private static final Set<String> HDF = Set.of("h5", "hdf5", "hdf", "nc", "nc4");
  private static final Set<String> TABLES = Set.of("csv", "tsv", "txt");

  private static final Map<String, Format> FORMATS = formats();

  private DataFiles() {}

  @FunctionalInterface
  private interface Format {
    Dataset read(Path file, Choice choice) throws IOException;
  }

  private static Map<String, Format> formats() {
    var formats = new TreeMap<String, Format>();
    formats.put("npy", (file, _) -> NpyReader.read(file));
    formats.put("asc", (file, _) -> EsriReader.read(file));
    for (String name : List.of("tif", "tiff", "btf")) {
      formats.put(name, (file, _) -> TiffReader.read(file));
    }
    for (String name : List.of("png", "bmp")) {
      formats.put(name, (file, _) -> PictureReader.read(file));
    }
    for (String name : HDF) {
      formats.put(name, (file, choice) -> HdfReader.read(file, choice.dataset()));
    }
    for (String name : TABLES) {
      formats.put(name, CsvTable::read);
    }
    return formats;
  }

  /** Whether some text ends as the name of an array's file does. */
  public static boolean isArrayName(String text) {
    return FORMATS.keySet().stream().anyMatch(name -> Ascii.toLowerCase(text).endsWith("." + name));
  }

  /**
   * Which array of a file is meant.
   *
   * @param dataset its name, in a file that can hold several
   * @param skipRows the lines of a table that come before its numbers
   * @param skipColumns the columns likewise
   */
  public record Choice(Optional<String> dataset, OptionalInt skipRows, int skipColumns) {
    public static final Choice NONE = new Choice(Optional.empty(), OptionalInt.empty(), 0);

    private void requireFit(String extension) throws IOException {
      if (dataset.isPresent() && !HDF.contains(extension)) {
        throw new IOException("only an HDF5 or NetCDF file has datasets; name none");
      }
      if ((skipRows.isPresent() || skipColumns > 0) && !TABLES.contains(extension)) {
        throw new IOException("only a CSV table has rows or columns to skip; skip none");
      }
    }
  }

  public static Dataset open(Path file) {
    return open(file, Choice.NONE);
  }

  public static Dataset open(Path file, Choice choice) {
    return guard(
        file,
        () -> {
          if (Files.isDirectory(file)) {
            throw new IOException("it is a folder; name one file, such as a TIFF stack");
          }
          if (Files.size(file) == 0) {
            throw new IOException("it is empty");
          }
          String extension = Words.extension(file);
          choice.requireFit(extension);
          Format format = FORMATS.get(extension);
          if (format == null) {
            throw new IOException(
                "its extension is not one of ." + String.join(", .", FORMATS.keySet()));
          }
          return format.read(file, choice);
        });
  }

  /** The box of an array whose sizes are listed slowest first, as NumPy lists them. */
  static Box shape(long... sizes) throws IOException {
    if (sizes.length < 1 || sizes.length > 3) {
      throw new IOException("its array has " + sizes.length + " dimensions; save one of 2 or 3");
    }
    try {
      Grid.requirePossible(sizes);
    } catch (BadInputException e) {
      throw new IOException(e.getMessage(), e);
    }
    int[] cells = {1, 1, 1};
    for (int axis = 0; axis < sizes.length; axis++) {
      cells[axis] = (int) sizes[sizes.length - 1 - axis];
    }
    return Box.between(new int[3], cells);
  }

  @FunctionalInterface
  interface Reading<T> {
    T run() throws IOException;
  }

  /** Blames the file for whatever reading it throws: decoders meet damage in unchecked ways too. */
  static <T> T guard(Path file, Reading<T> reading) {
    try {
      return reading.run();
    } catch (IOException e) {
      throw FileFault.reading(file, e);
    } catch (BadInputException | UncheckedIOException e) {
      throw e;
    } catch (RuntimeException e) {
      throw FileFault.reading(
          file,
          new IOException(
              "it is damaged, or not what its extension says (" + e.getMessage() + ")", e));
    }
  }
}
