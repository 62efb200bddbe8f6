package org.overrelax.core.sample;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.OptionalDouble;
import org.overrelax.core.job.Wall;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;

/**
 * The solution at any point. Within a cell it runs straight from the centre to each face, whose
 * value keeps the flow continuous; so it is right on surfaces and where materials meet.
 */
public final class Probe {
  private Probe() {}

  /** The mean over the cells that touch the point and have a value; NaN if there are none. */
  public static double at(Specimen specimen, ImmutableDoubleArray point) {
    Grid grid = specimen.job().grid();
    int[] low = {0, 0, 0};
    int[] high = {1, 1, 1};
    for (int a = 0; a < point.length(); a++) {
      Axis axis = grid.axis(a);
      double slack = axis.slack(axis.cellAt(point.get(a)));
      low[a] = axis.cellAt(point.get(a) - slack);
      high[a] = axis.cellAt(point.get(a) + slack) + 1;
    }
    var cells =
        Box.between(low, high).pieces(1).stream()
            .filter(cell -> !Double.isNaN(specimen.u().values(cell)[0]))
            .toList();
    var conductors =
        cells.stream().filter(cell -> specimen.conductor().values(cell)[0] > 0).toList();
    return (conductors.isEmpty() ? cells : conductors)
        .stream().mapToDouble(cell -> within(specimen, cell, point)).average().orElse(Double.NaN);
  }

  private static double within(Specimen specimen, Box cell, ImmutableDoubleArray point) {
    double value = specimen.u().values(cell)[0];
    for (int a = 0; a < point.length(); a++) {
      Axis axis = specimen.job().grid().axis(a);
      int i = cell.start(a);
      double reach = (point.get(a) - axis.centre(i)) / (axis.width(i) / 2);
      Face face = Face.of(a, reach > 0);
      boolean onSide =
          Math.abs(point.get(a) - axis.face(face.upper() ? axis.cells() : 0)) <= axis.slack(i);
      OptionalDouble given =
          onSide ? givenValue(specimen.job().wall(face)) : OptionalDouble.empty();
      if (given.isPresent() && specimen.conductor().values(cell)[0] == 0) {
        return given.getAsDouble();
      }
      var chains = new Chains(specimen, a);
      chains.moveTo(cell);
      int index = chains.index(cell.x(), cell.y(), cell.z());
      value += Math.abs(reach) * (chains.face(index, face.upper()) - chains.centre(index));
    }
    return value;
  }

  private static OptionalDouble givenValue(Wall wall) {
    boolean oneValue = wall.ambient().length() == 1 && Double.isInfinite(wall.transfer().get(0));
    return oneValue ? OptionalDouble.of(wall.ambient().get(0)) : OptionalDouble.empty();
  }
}
