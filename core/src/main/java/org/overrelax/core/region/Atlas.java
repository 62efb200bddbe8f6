package org.overrelax.core.region;

import com.google.common.base.Suppliers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Region;
import org.overrelax.core.problem.Scan;

/**
 * Lays zones over a problem, in order. Each replaces the k, c and f that it sets. A cell belongs to
 * the last zone that covers it, and only that one's value or source applies there.
 */
public final class Atlas {
  private final Problem ground;
  private final List<Zone> zones;
  private final Canvas canvas;
  private final Field membership;
  private final List<Field> k;
  private final Field fixed;

  // It takes a pass over the grid, which a job too large to run should not wait for.
  private final Supplier<long[]> counts = Suppliers.memoize(this::count);

  public Atlas(Problem ground, List<Zone> zones) {
    this.ground = ground;
    this.zones = List.copyOf(zones);
    canvas = new Canvas(zones.stream().map(Zone::shape).toList());
    membership =
        canvas.paint(Field.Constant.ZERO, zone -> Optional.of(new Field.Constant(zone + 1)));
    int axes =
        Math.max(
            ground.k().size(), zones.stream().mapToInt(zone -> zone.k().size()).max().orElse(1));
    k =
        IntStream.range(0, axes)
            .mapToObj(
                axis -> paint(along(ground.k(), axis).orElseThrow(), zone -> along(zone.k(), axis)))
            .toList();
    int belowConductors = (int) zones.stream().takeWhile(zone -> zone.value().isEmpty()).count();
    fixed =
        canvas.paint(
            ground.fixed(),
            zone ->
                zone < belowConductors
                    ? Optional.empty()
                    : Optional.of(zones.get(zone).value().orElse(ground.fixed())));
  }

  /** Reading its fields throws {@link BadInputException} if a zone turns out to be empty. */
  public Problem problem() {
    if (zones.isEmpty()) {
      return ground;
    }
    Field checked =
        Field.lazy(() -> {
          var _ = counts.get();
          return membership;
        });
    var regions =
        zones.stream().map(zone -> new Region(zone.name(), zone.value().isPresent())).toList();
    return new Problem(
        ground.grid(),
        k,
        paint(ground.c(), Zone::c),
        withSources(paint(ground.f(), Zone::f)),
        fixed,
        ground.sides(),
        regions,
        checked,
        ground.guess());
  }

  /** How many cells belong to each zone, by name. */
  public Map<String, Long> cells() {
    var cells = new LinkedHashMap<String, Long>();
    for (int zone = 0; zone < zones.size(); zone++) {
      cells.put(zones.get(zone).name(), counts.get()[zone + 1]);
    }
    return cells;
  }

  private Field paint(Field under, Function<Zone, Optional<Field>> setting) {
    return canvas.paint(under, zone -> setting.apply(zones.get(zone)));
  }

  private static Optional<Field> along(List<Field> k, int axis) {
    return k.isEmpty() ? Optional.empty() : Optional.of(k.get(Math.min(axis, k.size() - 1)));
  }

  private long[] count() {
    long[] owned = Scan.histogram(membership, ground.grid().box(), zones.size() + 1);
    for (int i = 0; i < zones.size(); i++) {
      Zone zone = zones.get(i);
      if (owned[i + 1] == 0 && zone.shape().isEmpty()) {
        throw fault(zone, zone.whyEmpty().get());
      }
      if (owned[i + 1] == 0 && (zone.value().isPresent() || zone.source().isPresent())) {
        throw fault(zone, "later regions cover all of it; move it below them in the file");
      }
    }
    return owned;
  }

  private Field withSources(Field f) {
    if (zones.stream().allMatch(zone -> zone.source().isEmpty())) {
      return f;
    }
    return Field.lazy(
            () -> {
              var _ = counts.get();
              Field densities =
                  canvas.paint(
                      Field.Constant.ZERO, zone -> Optional.of(new Field.Constant(density(zone))));
              return (box, into) -> {
                f.read(box, into);
                double[] added = densities.values(box);
                for (int i = 0; i < added.length; i++) {
                  into[i] += added[i];
                }
              };
            })
        .from(f.origin());
  }

  /** A total is spread over the free cells alone, as the others would lose their share. */
  private double density(int index) {
    Zone zone = zones.get(index);
    if (zone.source().isEmpty()) {
      return 0;
    }
    Grid grid = ground.grid();
    double volume = 0;
    for (Box piece : zone.shape().bounds().pieces(Scan.PIECE)) {
      double[] owners = membership.values(piece);
      double[] given = fixed.values(piece);
      double[] conducts = new double[owners.length];
      for (Field along : k) {
        double[] values = along.values(piece);
        for (int i = 0; i < values.length; i++) {
          conducts[i] += values[i];
        }
      }
      for (int i = 0; i < owners.length; i++) {
        if (owners[i] == index + 1 && Double.isNaN(given[i]) && conducts[i] != 0) {
          int[] cell = piece.cell(i);
          volume += grid.measure(0, cell[0]) * grid.measure(1, cell[1]) * grid.measure(2, cell[2]);
        }
      }
    }
    if (volume == 0) {
      throw fault(zone, "all its cells are fixed or inactive, so none can take its source");
    }
    return zone.source().orElseThrow() / volume;
  }

  private static BadInputException fault(Zone zone, String message) {
    return new BadInputException(zone.place() + ": " + message);
  }
}
