package org.overrelax.core.multigrid;

import java.util.Arrays;
import org.overrelax.core.level.Coefficients;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Sheet;

/**
 * The conductance through each aggregate of a layer, by direction. A plain sum of links takes it
 * for infinite, which makes a coarse level too stiff along just the directions in which its nodes
 * have merged. Where those differ from place to place, no one scale can make up for that, so each
 * link is softened instead: it is put in series with about half the interior at each of its ends.
 */
final class Interiors {
  /** The most that one end adds to a link's resistance, as a share of it. Two must stay under 1. */
  private static final double SHARE = 0.4;

  private final Shape coarse;

  /** Three for each node. 0 if none of its inner links runs that way. */
  private double[] conductances = {};

  Interiors(Shape coarse) {
    this.coarse = coarse;
  }

  void measure(Layer layer) {
    int size = 3 * layer.sheet.nodes();
    if (conductances.length < size) {
      conductances = new double[size + size / 4];
    }
    Arrays.fill(conductances, 0, size, 0);
    for (int c = 0; c < layer.childCount; c++) {
      for (int node = 0, nodes = layer.children[c].coefficients.nodes(); node < nodes; node++) {
        addInnerLinks(layer, c, node);
      }
    }
  }

  /** Each is met from both its ends. */
  private void addInnerLinks(Layer layer, int c, int node) {
    Coefficients child = layer.children[c].coefficients;
    int parent = layer.children[c].parents[node];
    for (int link = 0, links = parent < 0 ? 0 : child.listLinks(node); link < links; link++) {
      int other = layer.beyond(c, child.step(link));
      if (other >= 0
          && other < layer.childCount
          && layer.children[other].parents[child.other(link)] == parent) {
        conductances[3 * parent + child.direction(link)] += child.conductance(link) / 2;
      }
    }
  }

  void soften(Sheet sheet, Interiors below, Interiors above) {
    Interiors[] planes = {below, this, above};
    Sheet.Revision softened =
        (node, direction, step, other, g) -> {
          double far = planes[step + 1].resistance(other, direction, g);
          return g / (1 + SHARE * (resistance(node, direction, g) + far));
        };
    sheet.reviseSparseLinks(softened);
    for (int row = 0; row < coarse.rows(); row++) {
      for (int x = 0; x < coarse.width(); x++) {
        int cell = coarse.element(x, row);
        sheet.east[cell] = softened.of(cell, 0, 0, coarse.element(x + 1, row), sheet.east[cell]);
        sheet.north[cell] = softened.of(cell, 1, 0, coarse.element(x, row + 1), sheet.north[cell]);
        sheet.up[cell] = softened.of(cell, 2, 1, cell, sheet.up[cell]);
      }
    }
  }

  /** An interior's resistance over a link's, but at most 1. A link of 0 may end nowhere. */
  private double resistance(int node, int direction, double link) {
    double interior = link == 0 ? 0 : conductances[3 * node + direction];
    return interior == 0 ? 0 : link < interior ? link / interior : 1;
  }
}
