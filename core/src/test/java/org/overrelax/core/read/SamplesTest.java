package org.overrelax.core.read;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.toml.Desk;

/** Reads the files that src/test/python/samples.py wrote with other projects' libraries. */
class SamplesTest extends Desk {
  private static final Path SAMPLES = Path.of("src/test/resources/samples");
  private static final Box STACK = new Box(0, 0, 0, 7, 5, 4);
  private static final Box PAGE = STACK.layer(2, 0);

  private record Array(Box shape, IntToDoubleFunction value) {
    double[] values() {
      return IntStream.range(0, (int) shape.cellCount()).mapToDouble(value).toArray();
    }
  }

  /** By folder. */
  private static final Map<String, Array> ARRAYS =
      Map.of(
          "counting", new Array(STACK, i -> i),
          "signed", new Array(STACK, i -> i - 70),
          "halves", new Array(STACK, i -> 1.5 * i - 70),
          "wide", new Array(STACK, i -> 400 * i),
          "huge", new Array(STACK, i -> 4e9 + i),
          "thirds", new Array(STACK, i -> i % 3 == 0 ? 1 : 0),
          "page", new Array(PAGE, i -> i),
          "mask", new Array(PAGE, i -> i % 3 == 0 ? 1 : 0));

  static List<Path> numbers() throws IOException {
    try (var files = Files.walk(SAMPLES)) {
      return files.filter(file -> ARRAYS.containsKey(kind(file))).sorted().toList();
    }
  }

  static List<Path> colours() throws IOException {
    try (var files = Files.list(SAMPLES.resolve("colours"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("numbers")
  void givesTheExactValuesOfAnyBox(Path file) {
    Array array = ARRAYS.get(kind(file));
    Dataset data = DataFiles.open(file);
    assertEquals(array.shape(), data.shape());
    Field values = Translation.numbers(data, Double.NaN);
    Field wanted = Field.of(array.shape(), array.values());
    for (Box box : List.of(data.shape(), data.shape().layer(0, 3), data.shape().slab(1, 2, 2))) {
      assertArrayEquals(wanted.values(box), values.values(box));
    }
  }

  /** A cut that takes only padding or a checksum does no harm. */
  @ParameterizedTest
  @MethodSource("numbers")
  void refusesATruncatedCopyUnlessEveryValueSurvived(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    for (int tenths = 1; tenths < 10; tenths++) {
      Path copy = folder.resolve(tenths + "-" + file.getFileName());
      Files.write(copy, Arrays.copyOf(bytes, bytes.length * tenths / 10));
      try {
        assertArrayEquals(
            ARRAYS.get(kind(file)).values(), values(DataFiles.open(copy)), copy::toString);
      } catch (BadInputException e) {
        assertEquals(copy + " cannot be read", e.getMessage().split(": ", 2)[0]);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("colours")
  void picksCellsByColour(Path file) {
    var table =
        Map.of(
            Label.parse("#FF0000"), 0.0, Label.parse("#008000"), 1.0, Label.parse("#0000ff"), 2.0);
    Field field = Translation.table(DataFiles.open(file), 0, table, OptionalDouble.empty());
    assertArrayEquals(new Array(PAGE, i -> i % 3).values(), field.values(PAGE));
  }

  @ParameterizedTest
  @CsvSource({
    "refused/complex.npy, complex numbers",
    "refused/records.npy, records",
    "refused/four-axes.npy, 4 dimensions",
    "refused/hyperstack.tif, hyperstack",
    "refused/bands.tif, minisblack",
    "refused/zstd.tif, compression",
    "refused/two-sizes.tif, no stack",
    "refused/jpeg.png, neither a PNG nor a BMP",
    "refused/classic.nc, NetCDF-3",
    "other/two-datasets.h5, '/sparse'",
    "colours/rgb.png, holds #ff0000",
    "refused, a folder"
  })
  void namesWhatItCannotRead(String name, String words) {
    assertRefused(() -> values(DataFiles.open(SAMPLES.resolve(name))), name, words);
  }

  @Test
  void unpacksNetCdfAndLeavesItsGaps() {
    assertArrayEquals(
        new Array(PAGE, i -> i == 8 ? Double.NaN : i).values(),
        values(DataFiles.open(SAMPLES.resolve("other/packed.nc"))));
  }

  @Test
  void fillsTheChunksThatWereNeverWritten() {
    var choice = new DataFiles.Choice(Optional.of("sparse"), OptionalInt.empty(), 0);
    assertArrayEquals(
        new Array(PAGE, i -> i < 7 ? 1 : 9).values(),
        values(DataFiles.open(SAMPLES.resolve("other/two-datasets.h5"), choice)));
  }

  @Test
  void takesAnExtensionInUpperCase() throws IOException {
    Path copy = Files.copy(SAMPLES.resolve("counting/plain.tif"), folder.resolve("Scan 1.TIFF"));
    assertEquals(STACK, DataFiles.open(copy).shape());
  }

  private static double[] values(Dataset data) {
    return Translation.numbers(data, Double.NaN).values(data.shape());
  }

  private static String kind(Path file) {
    return file.getParent().getFileName().toString();
  }
}
