package org.overrelax.core.toml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.read.Dataset;

/** The {@code [grid]} table. What it leaves out comes from the problem's first array. */
final class GridTable {
  private final Entry table;
  private final Optional<Dataset> array;
  private final Optional<Dataset.MapFrame> frame;
  private final boolean northUp;
  private final long[] cells;

  private GridTable(Entry table, Optional<Entry> firstSource, Sources sources) {
    this.table = table.only("cells", "size", "spacing", "growth", "origin", "axisymmetric");
    array = firstSource.map(sources::open);
    frame = array.flatMap(Dataset::frame);
    northUp = firstSource.map(Sources::isFlipped).orElse(false);
    cells = cells();
  }

  static Grid read(Entry table, Optional<Entry> firstSource, Sources sources) {
    return table.blame(() -> new GridTable(table, firstSource, sources).grid());
  }

  private Grid grid() {
    Grid.requirePossible(cells);
    var axes = new ArrayList<Axis>();
    for (int axis = 0; axis < cells.length; axis++) {
      axes.add(Axis.stretched(origin(axis), widths(axis)));
    }
    return new Grid(axes, table.find("axisymmetric").map(Entry::truth).orElse(false));
  }

  private long[] cells() {
    var given = table.find("cells");
    var listed =
        table
            .find("spacing")
            .filter(
                spacing -> spacing.isList() && spacing.items().stream().allMatch(Entry::isList));
    long[] counts;
    if (given.isPresent()) {
      counts = given.get().items().stream().mapToLong(Entry::count).toArray();
    } else if (listed.isPresent()) {
      counts = listed.get().items().stream().mapToLong(widths -> widths.items().size()).toArray();
    } else {
      Dataset data =
          array.orElseThrow(() ->
              table.fault("cells is missing; add a line such as cells = [100, 50] under [grid]"));
      counts = IntStream.range(0, data.dimensions()).mapToLong(data.shape()::size).toArray();
    }
    if (counts.length != 2 && counts.length != 3) {
      throw given
          .orElse(table)
          .fault(
              "a grid has 2 or 3 axes, not "
                  + counts.length
                  + "; a line of cells is cells = [100, 1]");
    }
    return counts;
  }

  /** A map's own corner serves only when north is up, or every place would come out mirrored. */
  private double origin(int axis) {
    return along("origin", axis)
        .map(Entry::number)
        .orElseGet(() ->
            frame
                .filter(_ -> northUp && axis < 2)
                .map(map -> axis == 0 ? map.west() : map.south())
                .orElse(0.0));
  }

  private double[] widths(int axis) {
    int count = (int) cells[axis];
    Optional<Entry> scale =
        table.oneOf("size", "spacing").flatMap(entry -> along(entry.key(), axis));
    double growth = along("growth", axis).map(Entry::positive).orElse(1.0);
    if (scale.isPresent() && scale.get().isList() && scale.get().key().equals("spacing")) {
      if (growth != 1) {
        throw table.require("growth").fault("an axis whose widths are listed has a growth of 1");
      }
      return scale.get().items(count).stream().mapToDouble(Entry::positive).toArray();
    }
    double[] shares = DoubleStream.iterate(1, share -> share * growth).limit(count).toArray();
    double total = DoubleStream.of(shares).sum();
    if (!Double.isFinite(total) || shares[count - 1] == 0) {
      throw table
          .require("growth")
          .fault("over " + count + " cells this is too steep; bring it nearer to 1");
    }
    double first =
        scale
            .map(entry -> entry.key().equals("size") ? entry.positive() / total : entry.positive())
            .orElseGet(() ->
                frame
                    .filter(_ -> axis < 2)
                    .map(map -> axis == 0 ? map.width() : map.height())
                    .orElse(1.0));
    return DoubleStream.of(shares).map(share -> share * first).toArray();
  }

  /** A key's entry for an axis. A single one serves every axis. */
  private Optional<Entry> along(String key, int axis) {
    return table
        .find(key)
        .map(entry -> {
          List<Entry> items =
              entry.isList() ? entry.items(cells.length) : Collections.nCopies(cells.length, entry);
          return items.get(axis);
        });
  }
}
