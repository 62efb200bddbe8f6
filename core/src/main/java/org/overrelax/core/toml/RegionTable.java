package org.overrelax.core.toml;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.overrelax.core.formula.Formula;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.read.Dataset;
import org.overrelax.core.read.Label;
import org.overrelax.core.read.Translation;
import org.overrelax.core.region.Footprint;
import org.overrelax.core.region.Zone;
import org.overrelax.core.toml.Fields.Kind;

/** The {@code [regions.NAME]} tables. */
final class RegionTable {
  private static final int MOST = 1000;

  private record Outline(Footprint shape, Supplier<String> whyEmpty) {}

  private RegionTable() {}

  static List<Zone> read(Entry table, Fields fields) {
    List<Entry> regions = table.entries();
    if (regions.size() > MOST) {
      throw table.fault(
          "there are %,d regions, and the limit is %,d; use an image with a table of values"
              .formatted(regions.size(), MOST));
    }
    return regions.stream().map(region -> zone(region, fields)).toList();
  }

  private static Zone zone(Entry region, Fields fields) {
    if (!region.isTable()) {
      throw region.fault("give each region a table of its own, as in [regions.NAME]");
    }
    region.only(
        "box", "ball", "cylinder", "point", "where", "image", "k", "c", "f", "source", "value");
    if (Arrays.stream(Face.values()).map(Face::key).anyMatch(region.key()::equals)) {
      throw region.fault("a side has this name; choose another");
    }
    for (String idle : List.of("c", "f", "source")) {
      region.oneOf("value", idle);
    }
    Entry form =
        region
            .oneOf("box", "ball", "cylinder", "point", "where", "image")
            .orElseThrow(
                () -> region.fault("give it a shape: box, ball, cylinder, point, where or image"));
    Outline outline =
        form.key().equals("image")
            ? image(form, fields)
            : new Outline(
                shape(form, fields.grid()),
                () ->
                    "it holds the centre of no cell; check its place and units, or refine the grid");
    return new Zone(
        Places.name(region),
        region.place(),
        outline.shape(),
        outline.whyEmpty(),
        region.find("k").map(fields::conductivity).orElse(List.of()),
        region.find("c").map(c -> fields.inCells(c, Kind.COEFFICIENT)),
        region.find("f").map(f -> fields.inCells(f, Kind.SOURCE)),
        region.find("value").map(value -> fields.inCells(value, Kind.REQUIRED)),
        region
            .find("source")
            .map(total -> OptionalDouble.of(total.number()))
            .orElse(OptionalDouble.empty()));
  }

  private static Footprint shape(Entry form, Grid grid) {
    int dimensions = grid.dimensions();
    return switch (form.key()) {
      case "box" -> box(form, grid);
      case "ball" -> {
        Entry centre =
            form.only("centre", "center", "radius")
                .oneOf("centre", "center")
                .orElseGet(() -> form.require("centre"));
        yield Footprint.ball(grid, centre.numbers(dimensions), form.require("radius").positive());
      }
      case "cylinder" -> {
        form.only("from", "to", "radius");
        yield Footprint.cylinder(
            grid,
            form.require("from").numbers(dimensions),
            form.require("to").numbers(dimensions),
            form.require("radius").positive());
      }
      case "point" -> Footprint.point(grid, Places.point(form, grid));
      default -> new Footprint(grid.box(), form.blame(() -> Formula.inCells(form.text(), grid)));
    };
  }

  /** An axis that is left out has no bounds. */
  private static Footprint box(Entry form, Grid grid) {
    form.only(
        IntStream.range(0, grid.dimensions()).mapToObj(grid::axisName).toArray(String[]::new));
    double[] low = new double[grid.dimensions()];
    double[] high = new double[low.length];
    for (int axis = 0; axis < low.length; axis++) {
      double[] ends =
          form.find(grid.axisName(axis))
              .map(range -> range.items(2).stream().mapToDouble(Entry::bound).sorted().toArray())
              .orElse(new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY});
      low[axis] = ends[0];
      high[axis] = ends[1];
    }
    return Footprint.box(grid, low, high);
  }

  private static Outline image(Entry form, Fields fields) {
    Dataset data = fields.array(form.only(Sources.keys("label")));
    Entry given = form.require("label");
    Label label = given.blame(() -> Label.parse(given.value().toString()));
    var shape =
        new Footprint(
            data.shape(), Translation.table(data, 0, Map.of(label, 1.0), OptionalDouble.of(0)));
    return new Outline(shape, () -> label.absence(data));
  }
}
