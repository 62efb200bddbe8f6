package org.overrelax.core.multigrid;

import java.util.Arrays;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Packer;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Sheet;

/**
 * One thread's means of building consecutive coarse planes. The link between two aggregates is the
 * sum of the links between their nodes, and a link to a node that was left out becomes an anchor.
 */
final class Galerkin {
  /** The last plane built. */
  final Sheet sheet;

  private final Level level;
  private final Shape fine;
  private final Shape coarse;
  private final int cells;
  private final Packer packer;
  private Layer below;
  private Layer here;
  private Layer above;
  private int next = Integer.MIN_VALUE;

  Galerkin(Level level, Halving halving) {
    this.level = level;
    fine = level.shape;
    coarse = halving.coarse();
    cells = coarse.elements();
    sheet = new Sheet(coarse);
    packer = new Packer(fine);
    below = new Layer(halving);
    here = new Layer(halving);
    above = new Layer(halving);
  }

  /** Builds a plane into the sheet, and returns its strays. */
  Strays build(int plane) {
    advanceTo(plane);
    sheet.clearSparse();
    Arrays.fill(sheet.east, 0);
    Arrays.fill(sheet.north, 0);
    Arrays.fill(sheet.up, 0);
    Arrays.fill(sheet.anchor, 0, cells, Stencil.INACTIVE);
    for (int extra = 0; extra < here.homes.size(); extra++) {
      sheet.addExtra(here.homes.get(extra));
    }
    for (int c = 0; c < here.childCount; c++) {
      addAnchors(here.children[c]);
    }
    for (int c = 0; c < here.childCount; c++) {
      addGridLinks(c, plane);
      addSparseLinks(c, plane);
    }
    return here.strays();
  }

  private void advanceTo(int plane) {
    for (int index = plane == next ? plane + 1 : plane - 1; index <= plane + 1; index++) {
      Layer spare = below;
      below = here;
      here = above;
      above = spare;
      if (coarse.isPeriodic(2) || (index >= 0 && index < coarse.planes())) {
        above.load(level, index, packer);
      }
    }
    next = plane + 1;
  }

  private void addAnchors(Child child) {
    double[] anchors = sheet.anchor;
    for (int node = 0, nodes = child.sheet.nodes(); node < nodes; node++) {
      int parent = child.parents[node];
      if (parent >= 0) {
        anchors[parent] = (anchors[parent] < 0 ? 0 : anchors[parent]) + child.sheet.anchor[node];
      }
    }
  }

  private void addGridLinks(int c, int plane) {
    Child child = here.children[c];
    int[] parents = child.parents;
    int width = fine.width();
    for (int row = 0; row < fine.rows(); row++) {
      int even = fine.start(0, row);
      int odd = fine.start(1, row);
      join(child.sheet.east, parents, even, parents, odd, width / 2, sheet.east);
      join(child.sheet.east, parents, odd, parents, even + 1, (width - 1) / 2, sheet.east);
      for (int parity = 0; parity < 2 && row + 1 < fine.rows(); parity++) {
        int from = fine.start(parity, row);
        int to = fine.start(parity, row + 1);
        join(child.sheet.north, parents, from, parents, to, fine.halfRow(), sheet.north);
      }
    }
    if (c + 1 < here.childCount) {
      join(child.sheet.up, parents, 0, here.children[c + 1].parents, 0, fine.elements(), sheet.up);
    } else if (plane + 1 < coarse.planes()) {
      cross(child.sheet.up, parents, above.children[0].parents, 1);
    }
    if (c == 0 && plane > 0) {
      cross(child.down, parents, below.children[below.childCount - 1].parents, -1);
    }
  }

  /** Adds a run of fine links that have both their ends under this coarse plane. */
  private void join(
      double[] links, int[] parents, int from, int[] others, int to, int count, double[] into) {
    for (int i = 0; i < count; i++) {
      int a = parents[from + i];
      int b = others[to + i];
      double conductance = links[from + i];
      if (a != b && conductance > 0) {
        if ((a | b) >= 0 && a < cells && b < cells) {
          into[a] += conductance;
        } else {
          linkSparsely(a, 0, b, conductance);
          linkSparsely(b, 0, a, conductance);
        }
      }
    }
  }

  /** Adds this plane's ends of the fine links that lead to the next or the last coarse plane. */
  private void cross(double[] links, int[] parents, int[] others, int step) {
    for (int node = 0; node < links.length; node++) {
      int a = parents[node];
      int b = others[node];
      if (links[node] > 0) {
        if (a != b || a < 0 || a >= cells) {
          linkSparsely(a, step, b, links[node]);
        } else if (step > 0) {
          sheet.up[a] += links[node];
        }
      }
    }
  }

  private void linkSparsely(int a, int step, int b, double conductance) {
    if (a >= 0 && b < 0) {
      sheet.anchor[a] += conductance;
    } else if (a >= 0) {
      sheet.link(a, step, b, conductance);
    }
  }

  private void addSparseLinks(int c, int plane) {
    Child child = here.children[c];
    Sheet links = child.sheet;
    for (int node : links.irregularNodes()) {
      int a = child.parents[node];
      for (int link = links.firstLink(node); link >= 0 && a >= 0; link = links.nextLink(link)) {
        int other = c + links.step(link);
        other = coarse.planes() == 1 ? Math.floorMod(other, here.childCount) : other;
        int step = other < 0 ? -1 : other < here.childCount ? 0 : 1;
        Child beyond =
            step < 0
                ? below.children[below.childCount - 1]
                : step > 0 ? above.children[0] : here.children[other];
        add(plane, a, step, beyond.parents[links.other(link)], links.conductance(link));
      }
    }
  }

  /** One end of a fine sparse link. Between adjacent coarse cells it joins the grid again. */
  private void add(int plane, int a, int step, int b, double conductance) {
    if (step == 0 && a == b) {
      return;
    }
    if (b >= 0 && a < cells && b < cells) {
      int along = coarse.x(b) - coarse.x(a);
      int across = coarse.row(b) - coarse.row(a);
      boolean wraps = plane + step < 0 || plane + step >= coarse.planes();
      if (!wraps && Math.abs(along) + Math.abs(across) + Math.abs(step) == 1) {
        if (along + across + step > 0) {
          (along > 0 ? sheet.east : across > 0 ? sheet.north : sheet.up)[a] += conductance;
        }
        return;
      }
    }
    linkSparsely(a, step, b, conductance);
  }
}
