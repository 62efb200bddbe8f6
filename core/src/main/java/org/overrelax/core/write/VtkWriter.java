package org.overrelax.core.write;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.sample.Flux;

/** VTK's formats for ParaView, with u, k and the flux vector as cell data. */
final class VtkWriter {
  private final Grid grid;
  private final OutputStream out;
  private final Map<String, Samples> arrays = new LinkedHashMap<>();

  VtkWriter(Subject subject, OutputStream out) {
    this.out = out;
    grid = subject.grid();
    arrays.put("u", Samples.doubles(subject.u(), grid.box()));
    subject
        .materials()
        .ifPresent(solution -> {
          List<Field> flux =
              IntStream.range(0, 3).mapToObj(axis -> Flux.along(axis, solution)).toList();
          arrays.put("flux", new Samples(flux, grid.box(), Float.BYTES));
          arrays.put("k", new Samples(solution.k(), grid.box(), Float.BYTES));
        });
  }

  /** The legacy format, .vtk. Its readers load one SCALARS by default, but every FIELD. */
  void legacy() throws IOException {
    print("# vtk DataFile Version 3.0\nOverrelax solution\nBINARY\nDATASET RECTILINEAR_GRID\n");
    print("DIMENSIONS " + eachAxis(this::points) + "\n");
    for (int axis = 0; axis < 3; axis++) {
      print("XYZ".charAt(axis) + "_COORDINATES " + points(axis) + " double\n");
      faces(axis).write(out, BIG_ENDIAN);
      print("\n");
    }
    print("CELL_DATA " + grid.cellCount() + "\n");
    for (var array : arrays.entrySet()) {
      print(
          switch (array.getKey()) {
            case "u" -> "SCALARS u double 1\nLOOKUP_TABLE default\n";
            case "flux" -> "VECTORS flux float\n";
            default ->
                "FIELD materials 1\nk "
                    + array.getValue().components().size()
                    + " "
                    + grid.cellCount()
                    + " float\n";
          });
      array.getValue().write(out, BIG_ENDIAN);
      print("\n");
    }
  }

  /** XML image data, .vti, for equal cells. */
  void image() throws IOException {
    String origin = eachAxis(axis -> grid.axis(axis).face(0));
    String spacing = eachAxis(axis -> grid.axis(axis).width(0));
    xml("ImageData", " Origin=\"" + origin + "\" Spacing=\"" + spacing + "\"", Map.of());
  }

  /** An XML rectilinear grid, .vtr. */
  void rectilinear() throws IOException {
    var coordinates = new LinkedHashMap<String, Samples>();
    for (int axis = 0; axis < 3; axis++) {
      coordinates.put("xyz".substring(axis, axis + 1), faces(axis));
    }
    xml("RectilinearGrid", "", coordinates);
  }

  private void xml(String type, String attributes, Map<String, Samples> coordinates)
      throws IOException {
    String extent = eachAxis(axis -> "0 " + (points(axis) - 1));
    print(
        "<?xml version=\"1.0\"?>\n<VTKFile type=\""
            + type
            + "\" version=\"1.0\" byte_order=\"LittleEndian\" header_type=\"UInt64\">\n");
    print(
        "<"
            + type
            + " WholeExtent=\""
            + extent
            + "\""
            + attributes
            + ">\n<Piece Extent=\""
            + extent
            + "\">\n");
    print(
        "<CellData Scalars=\"u\"" + (arrays.containsKey("flux") ? " Vectors=\"flux\">\n" : ">\n"));
    long offset = declare(arrays, 0);
    print("</CellData>\n");
    if (!coordinates.isEmpty()) {
      print("<Coordinates>\n");
      declare(coordinates, offset);
      print("</Coordinates>\n");
    }
    print("</Piece>\n</" + type + ">\n<AppendedData encoding=\"raw\">\n_");
    for (var group : List.of(arrays, coordinates)) {
      for (Samples samples : group.values()) {
        out.write(
            ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN).putLong(samples.bytes()).array());
        samples.write(out, LITTLE_ENDIAN);
      }
    }
    print("\n</AppendedData>\n</VTKFile>\n");
  }

  /** Returns where the appended data of these arrays will end. */
  private long declare(Map<String, Samples> group, long start) throws IOException {
    long offset = start;
    for (var array : group.entrySet()) {
      Samples samples = array.getValue();
      print(
          "<DataArray type=\"Float"
              + 8 * samples.width()
              + "\" Name=\""
              + array.getKey()
              + "\" NumberOfComponents=\""
              + samples.components().size()
              + "\" format=\"appended\" offset=\""
              + offset
              + "\"/>\n");
      offset += Long.BYTES + samples.bytes();
    }
    return offset;
  }

  /** A 2-D grid is flat, so that ParaView draws contour lines on it. */
  private int points(int axis) {
    return axis < grid.dimensions() ? grid.cells(axis) + 1 : 1;
  }

  private Samples faces(int axis) {
    var line = new Box(0, 0, 0, points(axis), 1, 1);
    return Samples.doubles(
        Field.of(line, IntStream.range(0, line.nx()).mapToDouble(grid.axis(axis)::face).toArray()),
        line);
  }

  private static String eachAxis(IntFunction<Object> word) {
    return IntStream.range(0, 3)
        .mapToObj(word)
        .map(String::valueOf)
        .collect(Collectors.joining(" "));
  }

  private void print(String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.US_ASCII));
  }
}
