package org.overrelax.core.assembly;

import static org.overrelax.core.kernel.Stencil.INACTIVE;

import java.util.Arrays;
import org.overrelax.core.assembly.Unanchored.Run;
import org.overrelax.core.job.Quantity;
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
  private final double[] links;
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
    links = new double[shape.width()];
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
      addLinks(row, plane);
      addSources(row, plane, ledger.accounts);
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

  /** A link is two half cells in series. It vanishes unless both cells are free. */
  private void addLinks(int row, int plane) {
    int width = shape.width();
    int first = row * width;
    double[][] widths = geometry.widths;
    double[][] measures = geometry.measures;
    linkAlong(first, measures[1][row] * measures[2][plane]);
    shape.rowToElements(links, row, sheet.east);
    if (shape.rows() > 1) {
      if (row + 1 < shape.rows()) {
        double[] resistivity = here.resistivity[1];
        double area = geometry.faceMeasures[1][row + 1] * measures[2][plane];
        link(
            resistivity,
            first,
            widths[1][row],
            resistivity,
            first + width,
            widths[1][row + 1],
            area);
      } else {
        Arrays.fill(links, 0);
      }
      shape.rowToElements(links, row, sheet.north);
    }
    if (plane + 1 < shape.planes()) {
      double area = measures[1][row] * geometry.faceMeasures[2][plane + 1];
      double[] lower = here.resistivity[2];
      link(lower, first, widths[2][plane], above.resistivity[2], first, widths[2][plane + 1], area);
    } else {
      Arrays.fill(links, 0);
    }
    shape.rowToElements(links, row, sheet.up);
  }

  private void linkAlong(int first, double area) {
    double[] resistivity = here.resistivity[0];
    double[] widths = geometry.widths[0];
    double[] faces = geometry.faceMeasures[0];
    for (int x = 0; x < links.length - 1; x++) {
      links[x] =
          area
              * faces[x + 1]
              / (widths[x] * resistivity[first + x] + widths[x + 1] * resistivity[first + x + 1]);
    }
    links[links.length - 1] = 0;
  }

  private void link(
      double[] lower,
      int from,
      double lowerWidth,
      double[] upper,
      int to,
      double upperWidth,
      double area) {
    double[] measures = geometry.measures[0];
    for (int x = 0; x < links.length; x++) {
      links[x] = area * measures[x] / (lowerWidth * lower[from + x] + upperWidth * upper[to + x]);
    }
  }

  private void addSources(int row, int plane, double[] accounts) {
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
    for (int x = 0; x < measures.length; x++) {
      int element = ((x & 1) == 0 ? even : odd) + (x >> 1);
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
        accounts[Ledger.FIRST_REGION + (int) here.membership[first + x] - 1] += source;
      }
    }
    accounts[Ledger.SOURCES] += sources;
    accounts[Ledger.ANCHORS] += absorbers;
    accounts[Ledger.ACTIVITY] += activity + absorbers;
    accounts[Ledger.FREE_CELLS] += free;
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
      sheet.link(element(cell), step, element(beyond), conductance);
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
