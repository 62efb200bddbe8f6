package org.overrelax.core.toml;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.overrelax.core.formula.Formula;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Words;
import org.overrelax.core.read.DataFiles;
import org.overrelax.core.read.Dataset;
import org.overrelax.core.read.Label;
import org.overrelax.core.read.Translation;

/** Reads a field: a number, a formula or a file. */
record Fields(Grid grid, Sources sources) {

  /** What a key's values must be, and what it takes where a file has no data. */
  enum Kind {
    COEFFICIENT(0),
    SOURCE(0),
    OPTIONAL(Double.NaN),
    REQUIRED(Double.NaN);

    final double gap;

    Kind(double gap) {
      this.gap = gap;
    }

    void check(Entry entry, double value) {
      if (this == COEFFICIENT && value < 0) {
        throw entry.fault(Words.number(value) + " is negative; make it zero or more");
      }
      if (!Double.isFinite(value) && !(this == OPTIONAL && Double.isNaN(value))) {
        throw entry.fault("give a finite number, not " + value);
      }
    }
  }

  Field inCells(Entry entry, Kind kind) {
    return field(entry, kind, text -> Formula.inCells(text, grid), this::array);
  }

  Field onFace(Entry entry, Kind kind, Face face) {
    return field(
        entry, kind, text -> Formula.onFace(text, grid, face), source -> array(source, face));
  }

  /** One field for all axes, or one for each. */
  List<Field> conductivity(Entry entry) {
    return (entry.isList() ? entry.items(grid.dimensions()) : List.of(entry))
        .stream().map(item -> inCells(item, Kind.COEFFICIENT)).toList();
  }

  /** An array with a number for every cell of the grid. */
  Dataset array(Entry source) {
    Dataset data = sources.open(source);
    Box box = grid.box();
    if (data.shape().equals(box)) {
      return data;
    }
    if (data.dimensions() == 2
        && data.shape().nx() == box.nx()
        && data.shape().ny() == (long) box.ny() * box.nz()) {
      return data.arranged(3, box, stacked(data.stored(), box.ny()));
    }
    throw source.fault(
        "%s has %s cells, but the grid has %s, counting x first. An array's shape is %s"
            .formatted(
                data.file(),
                Words.size(data.shape(), data.dimensions()),
                Words.size(box, grid.dimensions()),
                grid.dimensions() == 2 ? "(ny, nx)" : "(nz, ny, nx)"));
  }

  /** An array with a number for every cell along a side. */
  private Dataset array(Entry source, Face face) {
    Dataset data = sources.open(source);
    Box cells = face.cells(grid);
    if (!Arrays.equals(lengths(data.shape()), lengths(cells))) {
      throw source.fault(
          "%s has %s cells, but %s has %s, counting x first"
              .formatted(
                  data.file(),
                  Words.size(data.shape(), data.dimensions()),
                  face.key(),
                  Words.size(cells, grid.dimensions())));
    }
    return data.arranged(
        grid.dimensions(), cells, Field.of(cells, data.stored().values(data.shape())));
  }

  private static int[] lengths(Box box) {
    return IntStream.range(0, 3).map(box::size).filter(size -> size > 1).toArray();
  }

  /** A table whose rows run through one z after another. */
  private static Field stacked(Field table, int rows) {
    return (box, into) -> {
      for (int z = box.z(); z < box.end(2); z++) {
        double[] layer =
            table.values(new Box(box.x(), z * rows + box.y(), 0, box.nx(), box.ny(), 1));
        System.arraycopy(layer, 0, into, box.index(box.x(), box.y(), z), layer.length);
      }
    };
  }

  private static Field field(
      Entry entry, Kind kind, Function<String, Field> formula, Function<Entry, Dataset> array) {
    if (entry.isTable()) {
      entry.only(Sources.keys("values", "formula"));
      return translated(entry, kind, array.apply(entry));
    }
    Field field =
        switch (entry.value()) {
          case Number number -> new Field.Constant(number.doubleValue());
          case String text when DataFiles.isArrayName(text) ->
              throw entry.fault("name a file as in " + entry.key() + " = { file = \"...\" }");
          case String text -> entry.blame(() -> formula.apply(text));
          default -> throw entry.fault("give a number, a \"formula\" or { file = \"...\" }");
        };
    if (field instanceof Field.Constant(double value)) {
      kind.check(entry, value);
      return field;
    }
    return field.from(entry.place());
  }

  private static Field translated(Entry source, Kind kind, Dataset data) {
    Entry rule = source.oneOf("values", "formula").orElse(source);
    if (rule.equals(source)) {
      return Translation.numbers(data, kind.gap);
    }
    if (rule.key().equals("formula")) {
      return Translation.numbers(
          data, kind.gap, rule.blame(() -> Formula.function(rule.text(), "value")));
    }
    var values = new LinkedHashMap<Label, Double>();
    var otherwise = OptionalDouble.empty();
    for (Entry row : rule.entries()) {
      if (row.isTable()) {
        throw row.fault("put a label with a dot in quotes, as in \"0.5\" = 1");
      }
      kind.check(row, row.anyNumber());
      if (row.key().equals("default")) {
        otherwise = OptionalDouble.of(row.anyNumber());
      } else {
        values.put(row.blame(() -> Label.parse(row.key())), row.anyNumber());
      }
    }
    return Translation.table(data, kind.gap, values, otherwise);
  }
}
