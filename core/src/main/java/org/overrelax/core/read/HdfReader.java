package org.overrelax.core.read;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Words;

/** HDF5, and NetCDF-4 with its conventions for packing and gaps. */
final class HdfReader {
  /** What NetCDF puts in floating cells that were never written, unless told otherwise. */
  private static final double NETCDF_FILL = 9.969209968386869e36;

  private static final int DEEPEST_GROUP = 16;

  private HdfReader() {}

  static Dataset read(Path file, Optional<String> name) throws IOException {
    try (var in = Files.newInputStream(file)) {
      if (new String(in.readNBytes(3), StandardCharsets.US_ASCII).equals("CDF")) {
        throw new IOException("it is NetCDF-3; convert it with 'nccopy -k nc4'");
      }
    }
    try (var hdf = new HdfFile(file)) {
      DatasetBase array = choose(hdf, name);
      long[] sizes = array.getDimensionsAsLong();
      while (sizes.length > 3 && sizes[0] == 1) {
        sizes = Arrays.copyOfRange(sizes, 1, sizes.length);
      }
      Box shape = DataFiles.shape(sizes);
      String path = array.getPath();
      Field stored =
          Spool.of(
              file,
              sample(array),
              shape,
              spool -> {
                try (var again = new HdfFile(file)) {
                  decode((DatasetBase) again.getDatasetByPath(path), shape, spool);
                }
              });
      var coding =
          new Coding.Scaled(
              attribute(array, "scale_factor").findAny().orElse(1.0),
              attribute(array, "add_offset").findAny().orElse(0.0));
      var noData = new ArrayList<Double>();
      Stream.of("_FillValue", "missing_value")
          .flatMap(key -> attribute(array, key))
          .forEach(noData::add);
      if (fill(array) == NETCDF_FILL) {
        noData.add(NETCDF_FILL);
      }
      return new Dataset(file, sizes.length, shape, stored, coding, noData, Optional.empty());
    }
  }

  /** The named array or, with no name, the only one that could be a field. */
  private static DatasetBase choose(HdfFile hdf, Optional<String> name) throws IOException {
    List<DatasetBase> all = arrays(hdf, 0).toList();
    var fitting =
        all.stream()
            .filter(array ->
                name.map(n -> array.getPath().equals(n.startsWith("/") ? n : "/" + n))
                    .orElse(array.getDimensionsAsLong().length > 1))
            .toList();
    if (fitting.size() != 1) {
      String list =
          all.stream()
              .limit(20)
              .map(array -> Words.quote(array.getPath()))
              .collect(Collectors.joining(", "));
      throw new IOException(
          name.map(n -> "it has no dataset " + Words.quote(n)).orElse("no dataset is named")
              + "; choose one of its "
              + all.size()
              + ": "
              + list);
    }
    return fitting.getFirst();
  }

  /** Links are not followed, as they may lead to other files. */
  private static Stream<DatasetBase> arrays(Node node, int depth) {
    return switch (node) {
      case DatasetBase array -> Stream.of(array);
      case Group group when depth < DEEPEST_GROUP ->
          group.getChildren().values().stream().flatMap(child -> arrays(child, depth + 1));
      default -> Stream.of();
    };
  }

  private static Stream<Double> attribute(DatasetBase array, String key) {
    Attribute attribute = array.getAttribute(key);
    Object value = attribute == null ? null : attribute.getData();
    Stream<Object> items =
        value != null && value.getClass().isArray()
            ? IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i))
            : Stream.ofNullable(value);
    return items.filter(Number.class::isInstance).map(item -> ((Number) item).doubleValue());
  }

  private static double fill(DatasetBase array) {
    return array.getFillValue() instanceof Number number ? number.doubleValue() : 0;
  }

  /** Booleans are stored as an enumeration over bytes. */
  private static DataType type(DatasetBase array) {
    return array.getDataType() instanceof EnumDataType names
        ? names.getBaseType()
        : array.getDataType();
  }

  private static Sample sample(DatasetBase array) throws IOException {
    char kind =
        switch (type(array)) {
          case FixedPoint integer -> integer.isSigned() ? 'i' : 'u';
          case FloatingPoint _ -> 'f';
          default -> '?';
        };
    return Sample.of(kind, type(array).getSize())
        .orElseThrow(
            () -> new IOException(Words.quote(array.getPath()) + " does not hold real numbers"));
  }

  private static void decode(DatasetBase array, Box shape, Spool spool) throws IOException {
    if (array.isEmpty()) {
      throw new IOException(Words.quote(array.getPath()) + " was never written");
    }
    var order = ((OrderedDataType) type(array)).getByteOrder();
    new HdfCells(array, sample(array), order, fill(array)).spool(shape, spool);
  }
}
