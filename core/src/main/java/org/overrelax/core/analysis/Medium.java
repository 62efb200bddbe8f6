package org.overrelax.core.analysis;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Scan;
import org.overrelax.core.problem.Side;
import org.overrelax.core.read.Dataset;
import org.overrelax.core.read.Label;
import org.overrelax.core.read.Translation;

/** A labelled image in which some phases conduct, and the rest do not. */
public final class Medium {
  private final Dataset image;
  private final List<Label> labels;
  private final double[] conductivities;
  private final Grid grid;

  /** Each cell's place among the labels, counted from 1; 0 for none. */
  private final Field phase;

  // It takes a pass over the image, which a job too large to run should not wait for.
  private final Supplier<long[]> counts = Suppliers.memoize(this::count);

  /**
   * @param phases the conductivity of each label; a cell takes the first that picks it
   * @param spacing a cell's width along each axis, or one for all
   */
  public Medium(Dataset image, Map<Label, Double> phases, double... spacing) {
    if (phases.isEmpty()) {
      throw new BadInputException(
          "say which cells conduct, with --label L or --phase L=K; %s holds %s"
              .formatted(image.file(), Translation.contents(image)));
    }
    if (image.dimensions() == 1) {
      throw new BadInputException(image.file() + " holds a line of cells; give a 2-D or 3-D array");
    }
    if (!Arrays.stream(spacing).allMatch(width -> width > 0 && Double.isFinite(width))) {
      throw new BadInputException("a spacing must be finite, and above zero");
    }
    if (spacing.length != 1 && spacing.length != image.dimensions()) {
      throw new BadInputException(
          "give one spacing, or one for each of the image's " + image.dimensions() + " axes");
    }
    if (phases.values().stream().anyMatch(k -> !(k >= 0 && Double.isFinite(k)))) {
      throw new BadInputException("a phase's conductivity must be finite, and zero or more");
    }
    this.image = image;
    labels = List.copyOf(phases.keySet());
    conductivities = labels.stream().mapToDouble(phases::get).toArray();
    grid =
        new Grid(
            IntStream.range(0, image.dimensions())
                .mapToObj(axis ->
                    Axis.uniform(0, image.shape().size(axis), spacing[axis % spacing.length]))
                .toList(),
            false);
    phase = byLabel(place -> place + 1);
  }

  public Grid grid() {
    return grid;
  }

  /** The share of cells that conduct. */
  public double porosity() {
    return IntStream.range(0, labels.size())
            .filter(i -> conductivities[i] > 0)
            .mapToDouble(i -> (double) counts.get()[i + 1])
            .sum()
        / (double) grid.cellCount();
  }

  /** What straight, parallel channels of the same phases would conduct. */
  double meanConductivity() {
    return IntStream.range(0, labels.size())
            .mapToDouble(i -> conductivities[i] * (double) counts.get()[i + 1])
            .sum()
        / (double) grid.cellCount();
  }

  /** Whether all that conducts is pore space, with the conductivity of the free fluid. */
  boolean isPorous() {
    return Arrays.stream(conductivities).allMatch(k -> k == 0 || k == 1);
  }

  /** A unit difference between the two faces across an axis, with the other sides insulated. */
  public Problem across(int axis) {
    Field k =
        Field.lazy(() -> {
          var _ = counts.get();
          return byLabel(place -> conductivities[place]);
        });
    Field zero = Field.Constant.ZERO;
    Map<Face, Side> sides =
        Map.of(
            Face.of(axis, false),
            new Side.Value(new Field.Constant(1)),
            Face.of(axis, true),
            new Side.Value(zero));
    return new Problem(
        grid, List.of(k), zero, zero, Field.Constant.NAN, sides, List.of(), zero, Optional.empty());
  }

  /** A value for each label, by its place, and 0 for the cells that none picks. */
  private Field byLabel(IntToDoubleFunction value) {
    var values = new LinkedHashMap<Label, Double>();
    labels.forEach(label -> values.put(label, value.applyAsDouble(values.size())));
    return Translation.table(image, 0, values, OptionalDouble.of(0));
  }

  private String whyUnused(Label label) {
    Field picked = Translation.table(image, 0, Map.of(label, 1.0), OptionalDouble.of(0));
    return Scan.histogram(picked, grid.box(), 2)[1] == 0
        ? label.absence(image)
        : "earlier labels take every cell of " + label.text() + "; put it first, or leave it out";
  }

  private long[] count() {
    long[] cells = Scan.histogram(phase, grid.box(), labels.size() + 1);
    for (int i = 0; i < labels.size(); i++) {
      if (cells[i + 1] == 0) {
        throw new BadInputException(whyUnused(labels.get(i)));
      }
    }
    return cells;
  }
}
