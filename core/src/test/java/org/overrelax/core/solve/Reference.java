package org.overrelax.core.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.overrelax.core.level.Forest;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;

/** The discrete problem written plainly, cell by cell, and solved directly or by textbook SOR. */
final class Reference {
  private final Problem problem;
  private final Grid grid;
  private final int count;
  private final double[][] k = new double[3][];
  private final double[] fixed;
  private final double[] membership;
  private final double[] anchor;
  private final double[] source;
  private final List<TreeMap<Integer, Double>> links = new ArrayList<>();
  private final Forest regions = new Forest();
  private final boolean[] driven;

  Reference(Problem problem) {
    this.problem = problem;
    grid = problem.grid();
    count = (int) grid.cellCount();
    Arrays.setAll(k, axis -> read(problem.k().get(Math.min(axis, problem.k().size() - 1))));
    fixed = read(problem.fixed());
    membership = read(problem.membership());
    anchor = read(problem.c());
    source = read(problem.f());
    for (int cell = 0; cell < count; cell++) {
      links.add(new TreeMap<>());
      regions.add();
    }
    for (int cell = 0; cell < count; cell++) {
      anchor[cell] = isFree(cell) ? anchor[cell] * volume(cell) : 0;
      source[cell] = isFree(cell) ? source[cell] * volume(cell) : 0;
      for (Face face : Face.values()) {
        if (isFree(cell) && face.axis() < grid.dimensions()) {
          addFace(cell, face);
        }
      }
    }
    driven = anchoredRegions();
    for (int cell = 0; cell < count; cell++) {
      driven[regions.root(cell)] |= source[cell] != 0;
    }
  }

  private double[] read(Field field) {
    double[] values = new double[count];
    field.read(grid.box(), values);
    return values;
  }

  private boolean isFree(int cell) {
    return Double.isNaN(fixed[cell]) && k[0][cell] + k[1][cell] + k[2][cell] > 0;
  }

  private int index(int cell, int axis) {
    return (int) (cell / grid.box().stride(axis) % grid.cells(axis));
  }

  private double volume(int cell) {
    return grid.measure(0, index(cell, 0))
        * grid.measure(1, index(cell, 1))
        * grid.measure(2, index(cell, 2));
  }

  private double halfResistance(int cell, int axis) {
    boolean conductor =
        !Double.isNaN(fixed[cell])
            && membership[cell] > 0
            && problem.regions().get((int) membership[cell] - 1).conductor();
    return conductor ? 0 : grid.axis(axis).width(index(cell, axis)) / 2 / k[axis][cell];
  }

  private void addFace(int cell, Face face) {
    int axis = face.axis();
    int at = index(cell, axis);
    double area =
        volume(cell) / grid.measure(axis, at) * grid.faceMeasure(axis, at + (face.upper() ? 1 : 0));
    int next = at + (face.upper() ? 1 : -1);
    int wrapped = Math.floorMod(next, grid.cells(axis));
    double inner = halfResistance(cell, axis);
    if (next == wrapped || problem.side(face) instanceof Side.Periodic) {
      int other = cell + (wrapped - at) * (int) grid.box().stride(axis);
      double g = area / (inner + halfResistance(other, axis));
      if (!Double.isNaN(fixed[other])) {
        tie(cell, g, fixed[other]);
      } else if (g > 0 && other != cell) {
        links.get(cell).merge(other, g, Double::sum);
        regions.unite(cell, other);
      }
      return;
    }
    switch (problem.side(face)) {
      case Side.Value(Field value) -> tie(cell, area / inner, at(value, cell));
      case Side.Transfer(Field transfer, Field ambient) ->
          tie(cell, area / (inner + 1 / at(transfer, cell)), at(ambient, cell));
      case Side.Flux(Field flux) -> source[cell] += area * at(flux, cell);
      default -> {}
    }
  }

  private double at(Field field, int cell) {
    double[] value = new double[1];
    field.read(new Box(index(cell, 0), index(cell, 1), index(cell, 2), 1, 1, 1), value);
    return value[0];
  }

  private void tie(int cell, double conductance, double value) {
    anchor[cell] += conductance;
    source[cell] += conductance * value;
  }

  private boolean[] anchoredRegions() {
    boolean[] anchored = new boolean[count];
    for (int cell = 0; cell < count; cell++) {
      anchored[regions.root(cell)] |= anchor[cell] > 0;
    }
    return anchored;
  }

  /** Whether every source is in an anchored region. */
  boolean isSolvable() {
    boolean[] anchored = anchoredRegions();
    for (int cell = 0; cell < count; cell++) {
      if (source[cell] != 0 && !anchored[regions.root(cell)]) {
        return false;
      }
    }
    return true;
  }

  /** Banded elimination with no subtraction, so exact to rounding at any contrast. Call it once. */
  double[] solve() {
    double[][] rows = new double[count][];
    int reach = 0;
    for (int cell = 0; cell < count; cell++) {
      reach = Math.max(reach, links.get(cell).isEmpty() ? cell : links.get(cell).lastKey());
      double[] row = new double[Math.max(reach, cell) - cell + 1];
      int first = cell;
      links.get(cell).tailMap(cell).forEach((other, g) -> row[other - first] = g);
      rows[cell] = row;
    }
    for (int cell = 0; cell < count; cell++) {
      double[] row = rows[cell];
      row[0] = anchor[cell] + Arrays.stream(row, 1, row.length).sum();
      for (int i = 1; i < row.length; i++) {
        if (row[i] > 0) {
          double share = row[i] / row[0];
          anchor[cell + i] += share * anchor[cell];
          source[cell + i] += share * source[cell];
          double[] later = rows[cell + i];
          for (int j = 1; j < row.length - i; j++) {
            later[j] += share * row[i + j];
          }
        }
      }
    }
    double[] u = new double[count];
    for (int cell = count - 1; cell >= 0; cell--) {
      double sum = source[cell];
      for (int i = 1; i < rows[cell].length; i++) {
        sum += rows[cell][i] * u[cell + i];
      }
      u[cell] = rows[cell][0] > 0 ? sum / rows[cell][0] : 0;
    }
    return settled(u);
  }

  /** Takes the mean off each region that nothing anchors. */
  double[] centred(double[] values) {
    boolean[] anchored = anchoredRegions();
    double[] sums = new double[count];
    double[] volumes = new double[count];
    for (int cell = 0; cell < count; cell++) {
      sums[regions.root(cell)] += values[cell] * volume(cell);
      volumes[regions.root(cell)] += volume(cell);
    }
    Arrays.setAll(
        values,
        cell -> {
          int region = regions.root(cell);
          double mean = links.get(cell).isEmpty() ? values[cell] : sums[region] / volumes[region];
          return values[cell] - (anchored[region] ? 0 : mean);
        });
    return values;
  }

  /** What flows from each cell to its neighbours. */
  double[] outflows(double[] u) {
    double[] flows = new double[count];
    for (int cell = 0; cell < count; cell++) {
      for (var link : links.get(cell).entrySet()) {
        flows[cell] += link.getValue() * (u[cell] - u[link.getKey()]);
      }
    }
    return flows;
  }

  /** Red, black, and then the cells on an odd number of odd periodic seams, from zero. */
  double[] relax(double omega, int sweeps) {
    double[] u = new double[count];
    for (int step = 0; step < 4 * sweeps; step++) {
      for (int cell = 0; cell < count; cell++) {
        if (phase(cell) == step % 4) {
          double r = source[cell] - anchor[cell] * u[cell];
          double diagonal = anchor[cell];
          for (var link : links.get(cell).entrySet()) {
            r += link.getValue() * (u[link.getKey()] - u[cell]);
            diagonal += link.getValue();
          }
          u[cell] += diagonal > 0 ? omega * r / diagonal : 0;
        }
      }
    }
    return settled(u);
  }

  private int phase(int cell) {
    int sum = 0;
    int seams = 0;
    for (int axis = 0; axis < 3; axis++) {
      int n = grid.cells(axis);
      boolean periodic = problem.side(Face.of(axis, true)) instanceof Side.Periodic;
      sum += index(cell, axis);
      seams += periodic && n > 1 && n % 2 == 1 && index(cell, axis) == n - 1 ? 1 : 0;
    }
    return sum % 2 + 2 * (seams % 2);
  }

  /** Centres the regions that float, and leaves NaN in those that nothing anchors or feeds. */
  double[] settled(double[] u) {
    double[] centred = centred(u);
    Arrays.setAll(
        u, cell -> isFree(cell) && driven[regions.root(cell)] ? centred[cell] : fixed[cell]);
    return u;
  }

  /** The largest difference, as a share of the expected range. Infinite if the NaNs differ. */
  static double error(double[] expected, double[] actual) {
    var known = Arrays.stream(expected).filter(Double::isFinite).summaryStatistics();
    double size = Math.max(Math.abs(known.getMin()), Math.abs(known.getMax()));
    double range = Math.max(known.getMax() - known.getMin(), 1e-6 * size);
    double worst = 0;
    for (int i = 0; i < expected.length; i++) {
      if (Double.isNaN(expected[i]) != Double.isNaN(actual[i])) {
        return Double.POSITIVE_INFINITY;
      }
      double difference = Math.abs(expected[i] - actual[i]);
      worst = difference > 0 ? Math.max(worst, difference / range) : worst;
    }
    return worst;
  }
}
