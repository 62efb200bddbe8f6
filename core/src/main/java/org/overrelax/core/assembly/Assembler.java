package org.overrelax.core.assembly;

import static org.overrelax.core.kernel.Stencil.INACTIVE;

import java.util.Arrays;
import org.overrelax.core.assembly.Unanchored.Run;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.level.Runs;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Sheet;

/** One thread's means of discretising consecutive planes, by cell-centred finite volumes. */
final class Assembler {
  /** The last plane's operator. */
  final Sheet sheet;

  /** Its right-hand side, by element. */
  final double[] rightSide;

  private final InputPlanes inputs;
  private final Geometry geometry;
  private final Shape shape;
  private final Unanchored unanchored;
  private final double offset;
  private final double[] c;
  private final double[] f;
  private Cells below;
  private Cells here;
  private Cells above;
  private int next = Integer.MIN_VALUE;

  Assembler(InputPlanes inputs, Unanchored unanchored, double offset) {
    this.inputs = inputs;
    this.unanchored = unanchored;
    this.offset = offset;
    geometry = inputs.geometry;
    shape = geometry.shape;
    sheet = new Sheet(shape);
    rightSide = new double[shape.elements()];
    c = inputs.buffer(Quantity.C);
    f = inputs.buffer(Quantity.F);
    below = new Cells(inputs);
    here = new Cells(inputs);
    above = new Cells(inputs);
  }

  Ledger assemble(int plane) {
    advanceTo(plane);
    for (Run run : unanchored.undetermined.get(plane)) {
      here.deactivate(run.from(), run.to());
    }
    var ledger = new Ledger(geometry.job.regions().size());
    sheet.clearSparse();
    for (int row = 0; row < shape.rows(); row++) {
      linkRow(row, plane);
      feedRow(row, plane, ledger.accounts);
    }
    for (Run run : unanchored.floating.get(plane)) {
      removeRemainder(run, plane);
    }
    geometry.visitWalls(
        here,
        (cell, side, conductance, ambient, inflow) -> {
          rightSide[element(cell)] += inflow;
          ledger.accounts[side] += inflow;
          ledger.accounts[Ledger.ACTIVITY] += Math.abs(inflow);
          tie(cell, side, conductance, ambient, ledger);
        });
    tieToFixedCells(plane, ledger);
    addWraps(plane);
    return ledger;
  }

  private void advanceTo(int plane) {
    for (int index = plane == next ? plane + 1 : plane - 1; index <= plane + 1; index++) {
      Cells spare = below;
      below = here;
      here = above;
      above = spare;
      if (inputs.window.holds(index)) {
        above.load(index);
      }
    }
    next = plane + 1;
    inputs.load(Quantity.C, plane, c);
    inputs.load(Quantity.F, plane, f);
  }

  /** Works once for each run of cells that are alike, and have neighbours that are. */
  private void linkRow(int row, int plane) {
    int width = shape.width();
    int first = row * width;
    int north = row + 1 < shape.rows() ? width : 0;
    for (int x = 0, end; x < width; x = end) {
      int run = here.run(first + x, geometry.even ? width - x : 0) - 1;
      run = north == 0 ? run : Runs.length(here.resistivity[1], first + x + north, run);
      run = plane + 1 == shape.planes() ? run : Runs.length(above.resistivity[2], first + x, run);
      end = run > 0 ? x + run : Math.min(x + Runs.SHORTEST, width);
      link(x, run > 0 ? x + 1 : end, row, plane);
      if (run > 0) {
        repeat(sheet.east, x, end, row);
        repeat(sheet.north, x, end, row);
        repeat(sheet.up, x, end, row);
      }
    }
    sheet.east[shape.element(width - 1, row)] = 0;
  }

  /** A link is two half cells in series. It vanishes unless both cells are free. */
  private void link(int from, int to, int row, int plane) {
    int width = shape.width();
    int nextRow = Math.min(row + 1, shape.rows() - 1);
    int nextPlane = Math.min(plane + 1, shape.planes() - 1);
    double[][] measures = geometry.measures;
    double eastArea = measures[1][row] * measures[2][plane];
    double northArea = nextRow == row ? 0 : geometry.faceMeasures[1][nextRow] * measures[2][plane];
    double upArea = nextPlane == plane ? 0 : measures[1][row] * geometry.faceMeasures[2][nextPlane];
    double[] widths = geometry.widths[0];
    double[] lengths = measures[0];
    double[] faces = geometry.faceMeasures[0];
    double height = geometry.widths[1][row];
    double nextHeight = geometry.widths[1][nextRow];
    double depth = geometry.widths[2][plane];
    double nextDepth = geometry.widths[2][nextPlane];
    double[] along = here.resistivity[0];
    double[] across = here.resistivity[1];
    double[] cut = here.resistivity[2];
    double[] upper = (nextPlane == plane ? here : above).resistivity[2];
    int first = row * width;
    int even = shape.start(0, row);
    int odd = shape.start(1, row);
    for (int x = from; x < to; x++) {
      int element = even + (x & 1) * (odd - even) + (x >> 1);
      int cell = first + x;
      int nextX = Math.min(x + 1, width - 1);
      sheet.east[element] =
          eastArea
              * faces[nextX]
              / (widths[x] * along[cell] + widths[nextX] * along[first + nextX]);
      sheet.north[element] =
          northArea
              * lengths[x]
              / (height * across[cell] + nextHeight * across[nextRow * width + x]);
      sheet.up[element] = upArea * lengths[x] / (depth * cut[cell] + nextDepth * upper[cell]);
    }
  }

  /** Copies the element of a row's cell x to the cells after it. */
  private void repeat(double[] elements, int x, int end, int row) {
    double value = elements[shape.element(x, row)];
    for (int start = x; start < x + 2; start++) {
      int from = shape.element(start, row);
      Arrays.fill(elements, from, from + (end - start + 1) / 2, value);
    }
  }

  private void feedRow(int row, int plane, double[] accounts) {
    int width = shape.width();
    for (int x = 0, end; x < width; x = end) {
      int cell = row * width + x;
      int run = Runs.length(c, cell, Runs.length(f, cell, geometry.even ? width - x : 0));
      run = here.run(cell, Runs.length(here.membership, cell, run));
      end = run > 0 ? x + run : Math.min(x + 2 * Runs.SHORTEST, width);
      feed(x, run > 0 ? x + 1 : end, row, plane, Math.max(run, 1), accounts);
      if (run > 0) {
        repeat(sheet.anchor, x, end, row);
        repeat(rightSide, x, end, row);
      }
    }
  }

  /** Sets the anchors and sources of a range of cells, and books each so many times. */
  private void feed(int from, int to, int row, int plane, int times, double[] accounts) {
    int first = row * shape.width();
    int even = shape.start(0, row);
    int odd = shape.start(1, row);
    double[] measures = geometry.measures[0];
    double section = geometry.measures[1][row] * geometry.measures[2][plane];
    double[] anchors = sheet.anchor;
    double sources = 0;
    double absorbers = 0;
    double activity = 0;
    int free = 0;
    for (int x = from; x < to; x++) {
      int element = even + (x & 1) * (odd - even) + (x >> 1);
      if (!here.free[first + x]) {
        anchors[element] = INACTIVE;
        rightSide[element] = 0;
        continue;
      }
      double source = f[first + x] * (measures[x] * section);
      double absorber = Math.abs(c[first + x]) * (measures[x] * section);
      anchors[element] = absorber;
      rightSide[element] = source - absorber * offset;
      sources += source;
      absorbers += absorber;
      activity += Math.abs(source);
      free++;
      if (here.membership[first + x] > 0) {
        accounts[Ledger.FIRST_REGION + (int) here.membership[first + x] - 1] += times * source;
      }
    }
    accounts[Ledger.SOURCES] += times * sources;
    accounts[Ledger.ANCHORS] += times * absorbers;
    accounts[Ledger.ACTIVITY] += times * (activity + absorbers);
    accounts[Ledger.FREE_CELLS] += times * free;
  }

  private void removeRemainder(Run run, int plane) {
    double remainder = unanchored.remainder(run.region());
    int row = run.from() / shape.width();
    for (int x = run.from() % shape.width(); x < run.to() - row * shape.width(); x++) {
      rightSide[shape.element(x, row)] -= remainder * geometry.volume(x, row, plane);
    }
  }

  private void tieToFixedCells(int plane, Ledger ledger) {
    int width = shape.width();
    for (int i = 0; i < here.fixedCells.size(); i++) {
      int cell = here.fixedCells.get(i);
      for (int side = 0; side < 4; side++) {
        int direction = side / 2;
        int index = direction == 0 ? cell % width : cell / width;
        int beside = index + (side % 2 == 0 ? 1 : -1);
        int wrapped = Math.floorMod(beside, shape.size(direction));
        if (beside == wrapped || shape.isPeriodic(direction)) {
          tieToFixed(
              cell + (wrapped - index) * (direction == 0 ? 1 : width), side, here, cell, ledger);
        }
      }
    }
    for (int side = 4; side < 6; side++) {
      Cells other = side == 4 ? below : above;
      if (inputs.window.holds(side == 4 ? plane - 1 : plane + 1)) {
        for (int i = 0; i < other.fixedCells.size(); i++) {
          tieToFixed(other.fixedCells.get(i), side, other, other.fixedCells.get(i), ledger);
        }
      }
    }
  }

  /** Ties a cell of this plane, if it is free, to the fixed cell on one of its sides. */
  private void tieToFixed(int cell, int side, Cells other, int fixed, Ledger ledger) {
    if (here.free[cell]) {
      double conductance = conductance(cell, side, 0.5 / Math.abs(other.k[side / 2][fixed]));
      int account = Ledger.ofFixedCell((int) other.membership[fixed]);
      tie(cell, account, conductance, other.fixed[fixed], ledger);
    }
  }

  private void tie(int cell, int account, double conductance, double value, Ledger ledger) {
    if (conductance > 0) {
      sheet.anchor[element(cell)] += conductance;
      rightSide[element(cell)] += conductance * (value - offset);
      ledger.addContact(cell, account, conductance, value - offset);
    }
  }

  private void addWraps(int plane) {
    int width = shape.width();
    int cells = shape.cellsPerPlane();
    for (int first = 0; shape.isPeriodic(0) && first < cells; first += width) {
      wrap(first, 0, here, first + width - 1);
      wrap(first + width - 1, 1, here, first);
    }
    for (int x = 0; shape.isPeriodic(1) && x < width; x++) {
      wrap(x, 2, here, cells - width + x);
      wrap(cells - width + x, 3, here, x);
    }
    if (shape.isPeriodic(2) && (plane == 0 || plane == shape.planes() - 1)) {
      for (int cell = 0; cell < cells; cell++) {
        wrap(cell, plane == 0 ? 4 : 5, plane == 0 ? below : above, cell);
      }
    }
  }

  private void wrap(int cell, int side, Cells other, int beyond) {
    double conductance = conductance(cell, side, other.resistivity[side / 2][beyond]);
    if (conductance > 0) {
      int step = side < 4 ? 0 : side == 4 ? -1 : 1;
      sheet.link(element(cell), side / 2, step, element(beyond), conductance);
    }
  }

  /** From a cell's centre to that of its neighbour on one side, which has the given resistivity. */
  private double conductance(int cell, int side, double resistivity) {
    int direction = side / 2;
    int x = cell % shape.width();
    int row = cell / shape.width();
    int index = direction == 0 ? x : direction == 1 ? row : here.plane;
    double[] widths = geometry.widths[direction];
    int beyond = Math.floorMod(index + (side % 2 == 0 ? -1 : 1), widths.length);
    return geometry.area(direction, side % 2 == 1, x, row, here.plane)
        / (widths[index] * here.resistivity[direction][cell] + widths[beyond] * resistivity);
  }

  private int element(int cell) {
    return shape.element(cell % shape.width(), cell / shape.width());
  }
}
