package org.overrelax.core.toml;

import com.google.common.primitives.ImmutableDoubleArray;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.region.Atlas;
import org.overrelax.core.toml.Fields.Kind;

/**
 * A problem as a user describes it in TOML.
 *
 * @param probes the points whose values are wanted, by name
 * @param yDown whether pictures have y = 0 at the top, as images do
 * @param inputs the files that no output may replace: all that it names but its first guess
 */
public record ProblemFile(
    Problem problem,
    Atlas atlas,
    Map<String, ImmutableDoubleArray> probes,
    boolean yDown,
    List<Path> inputs) {
  private static final int VERSION = 1;

  /** Throws {@link BadInputException} at the first fault. Arrays are read later, as needed. */
  public static ProblemFile read(Path file) {
    Entry root = Entry.root(file);
    root.find("version")
        .filter(version -> version.count() != VERSION)
        .ifPresent(version -> {
          throw version.fault(
              "this Overrelax reads only version " + VERSION + "; install a newer one");
        });
    root.only("version", "grid", "equation", "boundary", "regions", "probes", "picture");
    Entry equation = root.section("equation").only("k", "c", "f", "fixed", "guess");
    List<Entry> arrays =
        Stream.of(equation, root.section("regions")).flatMap(Sources::under).toList();
    var sources = new Sources();
    Grid grid = GridTable.read(root.section("grid"), arrays.stream().findFirst(), sources);
    var fields = new Fields(grid, sources);
    var atlas =
        new Atlas(
            ground(equation, root.section("boundary"), fields),
            RegionTable.read(root.section("regions"), fields));

    var probes = new LinkedHashMap<String, ImmutableDoubleArray>();
    for (Entry probe : root.section("probes").entries()) {
      probes.put(Places.name(probe), ImmutableDoubleArray.copyOf(Places.point(probe, grid)));
    }
    boolean drawn =
        arrays.stream().filter(ProblemFile::isInput).anyMatch(array -> !Sources.isFlipped(array));
    boolean yDown =
        root.section("picture").only("y_down").find("y_down").map(Entry::truth).orElse(drawn);
    var inputs =
        Stream.concat(arrays.stream(), Sources.under(root.section("boundary")))
            .filter(ProblemFile::isInput)
            .map(array -> array.require("file").path())
            .toList();
    return new ProblemFile(atlas.problem(), atlas, probes, yDown, inputs);
  }

  private static boolean isInput(Entry array) {
    return !array.name().equals("equation.guess");
  }

  private static Problem ground(Entry equation, Entry boundary, Fields fields) {
    List<Field> k =
        equation.find("k").map(fields::conductivity).orElse(List.of(new Field.Constant(1)));
    Field zero = Field.Constant.ZERO;
    Field c = equation.find("c").map(entry -> fields.inCells(entry, Kind.COEFFICIENT)).orElse(zero);
    Field f = equation.find("f").map(entry -> fields.inCells(entry, Kind.SOURCE)).orElse(zero);
    Field fixed =
        equation
            .find("fixed")
            .map(entry -> fields.inCells(entry, Kind.OPTIONAL))
            .orElse(Field.Constant.NAN);
    Optional<Field> guess =
        equation.find("guess").map(entry -> fields.inCells(entry, Kind.OPTIONAL));
    var sides = BoundaryTable.read(boundary, fields);
    return boundary.blame(
        () -> new Problem(fields.grid(), k, c, f, fixed, sides, List.of(), zero, guess));
  }
}
