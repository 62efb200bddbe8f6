package org.overrelax.core.sample;

import org.overrelax.core.job.Wall;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;

/**
 * A box of a solution as chains of resistors along one axis, with one more cell at each end. Beyond
 * a side, that cell is the surface: it has the value there, and no resistance.
 */
final class Chains {
  private final Specimen specimen;
  private final int axis;
  private Box padded = new Box(0, 0, 0, 0, 0, 0);
  private int stride;
  private double[] u = {};

  /** From a cell's centre to its face, for a unit of area. */
  private double[] resistance = {};

  private double[] scratch = {};

  Chains(Specimen specimen, int axis) {
    this.specimen = specimen;
    this.axis = axis;
  }

  /** Replaces the box. The arrays are kept from one to the next. */
  void moveTo(Box box) {
    padded = box.slab(axis, box.start(axis) - 1, box.size(axis) + 2);
    stride = (int) padded.stride(axis);
    if (u.length < padded.cellCount()) {
      u = new double[(int) padded.cellCount()];
      resistance = new double[u.length];
      scratch = new double[u.length];
    }
    Grid grid = specimen.job().grid();
    load(padded.meet(grid.box()), 0);
    for (boolean upper : new boolean[] {false, true}) {
      Face face = Face.of(axis, upper);
      Box edge = box.meet(face.cells(grid));
      if (edge.cellCount() > 0 && specimen.job().wall(face).periodic()) {
        load(
            box.layer(axis, upper ? 0 : grid.cells(axis) - 1),
            upper ? grid.cells(axis) : -grid.cells(axis));
      } else if (edge.cellCount() > 0) {
        surface(face, edge);
      }
    }
  }

  /** A cell's place, for the other methods. */
  int index(int x, int y, int z) {
    return padded.index(x, y, z);
  }

  double centre(int index) {
    return u[index];
  }

  /** The value on a cell's upper or lower face. */
  double face(int index, boolean upper) {
    return upper
        ? u[index] - flowUp(index) * finite(resistance[index])
        : u[index] + flowUp(index - stride) * finite(resistance[index]);
  }

  /** A row's flows along the axis for a unit of area, each the mean over a cell's two faces. */
  void flows(int index, double[] into, int start, int count) {
    for (int i = 0; i < count; i++) {
      int cell = index + i;
      into[start + i] = resistance[cell] == 0 ? 0 : (flowUp(cell - stride) + flowUp(cell)) / 2;
    }
  }

  /** Nothing flows where a cell has no value, or between two ideal conductors. */
  private double flowUp(int index) {
    return finite(
        (u[index] - u[index + stride]) / (resistance[index] + resistance[index + stride]));
  }

  private static double finite(double value) {
    return Math.abs(value) <= Double.MAX_VALUE ? value : 0;
  }

  /** Reads cells of the grid, and stores them so many cells further along the axis. */
  private void load(Box cells, int shift) {
    Box target = cells.slab(axis, cells.start(axis) + shift, cells.size(axis));
    specimen.u().read(cells, scratch);
    eachRow(target, (from, to, _) -> System.arraycopy(scratch, from, u, to, cells.nx()));

    specimen.k().get(Math.min(axis, specimen.k().size() - 1)).read(cells, scratch);
    Axis widths = specimen.job().grid().axis(axis);
    int step = axis == 0 ? 1 : 0;
    eachRow(
        target,
        (from, to, first) -> {
          for (int x = 0; x < cells.nx(); x++) {
            resistance[to + x] = widths.width(first - shift + step * x) / (2 * scratch[from + x]);
          }
        });

    if (!(specimen.conductor() instanceof Field.Constant)) {
      specimen.conductor().read(cells, scratch);
      eachRow(
          target,
          (from, to, _) -> {
            for (int x = 0; x < cells.nx(); x++) {
              resistance[to + x] = scratch[from + x] > 0 ? 0 : resistance[to + x];
            }
          });
    }
  }

  @FunctionalInterface
  private interface RowAction {
    /** Where a row starts in its own box and in the padded one, and its index along the axis. */
    void accept(int from, int to, int first);
  }

  private void eachRow(Box box, RowAction action) {
    for (int z = box.z(); z < box.end(2); z++) {
      for (int y = box.y(); y < box.end(1); y++) {
        action.accept(
            box.index(box.x(), y, z),
            padded.index(box.x(), y, z),
            axis == 0 ? box.x() : axis == 1 ? y : z);
      }
    }
  }

  private void surface(Face face, Box edge) {
    Wall wall = specimen.job().wall(face);
    Box whole = face.cells(specimen.job().grid());
    for (int i = 0; i < edge.cellCount(); i++) {
      int[] cell = edge.cell(i);
      int onWall = whole.index(cell[0], cell[1], cell[2]);
      int inner = padded.index(cell[0], cell[1], cell[2]);
      double gap = Wall.at(wall.ambient(), onWall) - u[inner];
      double inflow =
          Wall.at(wall.flux(), onWall)
              + gap / (resistance[inner] + 1 / Wall.at(wall.transfer(), onWall));
      int outer = face.upper() ? inner + stride : inner - stride;
      u[outer] = u[inner] + finite(inflow * resistance[inner]);
      resistance[outer] = 0;
    }
  }
}
