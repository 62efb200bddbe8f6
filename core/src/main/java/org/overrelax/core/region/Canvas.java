package org.overrelax.core.region;

import com.google.common.primitives.ImmutableIntArray;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/** Paints fields over one another through a list of shapes, the later on top. */
final class Canvas {
  private final List<Footprint> shapes;

  // A job reads every field of a plane in turn, so each shape is traced only once a plane.
  private final ImmutableIntArray[] runs;
  private Box traced = new Box(0, 0, 0, 0, 0, 0);
  private double[] scratch = {};

  Canvas(List<Footprint> shapes) {
    this.shapes = shapes;
    runs = new ImmutableIntArray[shapes.size()];
  }

  /** The ground itself if no shape has a paint, so that a constant stays a constant. */
  Field paint(Field ground, IntFunction<Optional<Field>> paintOfShape) {
    List<Optional<Field>> paints =
        IntStream.range(0, shapes.size()).mapToObj(paintOfShape).toList();
    if (paints.stream().allMatch(Optional::isEmpty)) {
      return ground;
    }
    Field painted =
        (box, into) -> {
          ground.read(box, into);
          for (int shape = 0; shape < paints.size(); shape++) {
            if (paints.get(shape).isPresent()) {
              apply(shape, paints.get(shape).orElseThrow(), box, into);
            }
          }
        };
    return painted.from(
        Stream.concat(Stream.of(ground), paints.stream().flatMap(Optional::stream))
            .map(Field::origin)
            .filter(origin -> !origin.isEmpty())
            .distinct()
            .limit(5)
            .collect(Collectors.joining(" or ")));
  }

  private synchronized void apply(int shape, Field paint, Box box, double[] into) {
    ImmutableIntArray ends = runs(shape, box);
    if (ends.isEmpty()) {
      return;
    }
    if (!(paint instanceof Field.Constant)) {
      paint.read(box, scratch);
    }
    for (int i = 0; i < ends.length(); i += 2) {
      if (paint instanceof Field.Constant(double value)) {
        Arrays.fill(into, ends.get(i), ends.get(i + 1), value);
      } else {
        System.arraycopy(scratch, ends.get(i), into, ends.get(i), ends.get(i + 1) - ends.get(i));
      }
    }
  }

  /** Where each run of a shape's cells starts and ends among a box's values. */
  private ImmutableIntArray runs(int shape, Box box) {
    if (!box.equals(traced)) {
      if (scratch.length < box.cellCount()) {
        scratch = new double[(int) box.cellCount()];
      }
      Arrays.setAll(runs, each -> trace(shapes.get(each), box));
      traced = box;
    }
    return runs[shape];
  }

  private ImmutableIntArray trace(Footprint shape, Box box) {
    Box part = box.meet(shape.bounds());
    if (part.cellCount() == 0) {
      return ImmutableIntArray.of();
    }
    shape.inside().read(part, scratch);
    var ends = ImmutableIntArray.builder();
    for (int z = part.z(); z < part.end(2); z++) {
      for (int y = part.y(); y < part.end(1); y++) {
        int from = part.index(part.x(), y, z);
        int to = box.index(part.x(), y, z);
        boolean inside = false;
        for (int i = 0; i <= part.nx(); i++) {
          if (inside != (i < part.nx() && scratch[from + i] > 0)) {
            inside = !inside;
            ends.add(to + i);
          }
        }
      }
    }
    return ends.build();
  }
}
