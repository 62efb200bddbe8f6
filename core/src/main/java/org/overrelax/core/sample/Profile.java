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
final class Profile {
  private final Solution solution;
  private final int axis;
  private final Box padded;
  private final int stride;
  private final double[] u;

  /** From a cell's centre to its face, for a unit of area. */
  private final double[] resistance;

  Profile(Solution solution, int axis, Box box) {
    this.solution = solution;
    this.axis = axis;
    padded = box.slab(axis, box.start(axis) - 1, box.size(axis) + 2);
    stride = (int) padded.stride(axis);
    u = new double[(int) padded.cellCount()];
    resistance = new double[u.length];
    Grid grid = solution.job().grid();
    load(padded.meet(grid.box()), 0);
    for (boolean upper : new boolean[] {false, true}) {
      Face face = Face.of(axis, upper);
      Box edge = box.meet(face.cells(grid));
      if (edge.cellCount() > 0 && solution.job().wall(face).periodic()) {
        load(
            box.layer(axis, upper ? 0 : grid.cells(axis) - 1),
            upper ? grid.cells(axis) : -grid.cells(axis));
      } else if (edge.cellCount() > 0) {
        surface(face, edge);
      }
    }
  }

  /** A cell's place, for the other methods. Its neighbour along x is at the next. */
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

  /** The flow along the axis for a unit of area, as the mean over a cell's two faces. */
  double flow(int index) {
    return resistance[index] == 0 ? 0 : (flowUp(index - stride) + flowUp(index)) / 2;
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
    Field conductivity = solution.k().get(Math.min(axis, solution.k().size() - 1));
    double[] values = solution.u().values(cells);
    double[] k = conductivity.values(cells);
    double[] conductor = solution.conductor().values(cells);
    Axis widths = solution.job().grid().axis(axis);
    for (int z = 0, from = 0; z < cells.nz(); z++) {
      for (int y = 0; y < cells.ny(); y++, from += cells.nx()) {
        int to = padded.index(target.x(), target.y() + y, target.z() + z);
        System.arraycopy(values, from, u, to, cells.nx());
        for (int x = 0; x < cells.nx(); x++) {
          double width = widths.width(cells.start(axis) + (axis == 0 ? x : axis == 1 ? y : z));
          resistance[to + x] = conductor[from + x] > 0 ? 0 : width / (2 * k[from + x]);
        }
      }
    }
  }

  private void surface(Face face, Box edge) {
    Wall wall = solution.job().wall(face);
    Box whole = face.cells(solution.job().grid());
    for (int i = 0; i < edge.cellCount(); i++) {
      int[] cell = edge.cell(i);
      int onWall = whole.index(cell[0], cell[1], cell[2]);
      int inner = padded.index(cell[0], cell[1], cell[2]);
      double gap = Wall.at(wall.ambient(), onWall) - u[inner];
      double inflow =
          Wall.at(wall.flux(), onWall)
              + gap / (resistance[inner] + 1 / Wall.at(wall.transfer(), onWall));
      u[face.upper() ? inner + stride : inner - stride] =
          u[inner] + finite(inflow * resistance[inner]);
    }
  }
}
