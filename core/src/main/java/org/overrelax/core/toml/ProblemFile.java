package org.overrelax.core.toml;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.FileFault;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.read.NpyReader;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** A problem as a user describes it in TOML. */
public record ProblemFile(Problem problem) {
  /** Throws {@link BadInputException} at the first fault. Arrays are read later, as needed. */
  public static ProblemFile read(Path file) {
    try {
      var toml = Toml.parse(file);
      if (toml.hasErrors()) {
        throw new BadInputException(file + ": " + toml.errors().getFirst());
      }
      var cells = toml.getArrayOrEmpty("grid.cells");
      var size = toml.getArray("grid.size");
      var axes = new ArrayList<Axis>();
      for (int a = 0; a < cells.size(); a++) {
        int n = Math.toIntExact(cells.getLong(a));
        axes.add(Axis.uniform(0, n, size == null ? 1 : ((Number) size.get(a)).doubleValue() / n));
      }
      var sides = new EnumMap<Face, Side>(Face.class);
      for (Face face : List.of(Face.values()).subList(0, 2 * axes.size())) {
        var side =
            toml.getTableOrEmpty(
                "boundary." + (toml.contains("boundary." + face.key()) ? face.key() : "default"));
        sides.put(
            face,
            toml.contains("boundary." + face.key().charAt(0))
                ? new Side.Periodic()
                : side(file, side));
      }
      Object k = toml.get("equation.k");
      return new ProblemFile(
          new Problem(
              new Grid(axes, false),
              k instanceof TomlArray each
                  ? each.toList().stream().map(v -> field(file, v, 1)).toList()
                  : List.of(field(file, k, 1)),
              field(file, toml.get("equation.c"), 0),
              field(file, toml.get("equation.f"), 0),
              field(file, toml.get("equation.fixed"), Double.NaN),
              sides,
              List.of(),
              new Field.Constant(0),
              Optional.empty()));
    } catch (IOException e) {
      throw FileFault.reading(file, e);
    }
  }

  private static Side side(Path file, TomlTable side) {
    if (side.contains("value")) {
      return new Side.Value(field(file, side.get("value"), 0));
    }
    if (side.contains("transfer")) {
      return new Side.Transfer(
          field(file, side.get("transfer"), 0), field(file, side.get("ambient"), 0));
    }
    return side.contains("flux")
        ? new Side.Flux(field(file, side.get("flux"), 0))
        : new Side.Insulated();
  }

  private static Field field(Path file, @Nullable Object value, double absent) {
    return switch (value) {
      case null -> new Field.Constant(absent);
      case Number number -> new Field.Constant(number.doubleValue());
      case TomlTable table ->
          NpyReader.read(file.resolveSibling(Objects.requireNonNull(table.getString("file"))))
              .values();
      default -> throw new BadInputException(file + ": " + value + " is not a number or a file");
    };
  }
}
