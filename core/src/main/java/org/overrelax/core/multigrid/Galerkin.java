package org.overrelax.core.multigrid;

import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.level.Coefficients;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Sheet;

/**
 * One thread's means of building consecutive coarse planes. The link between two aggregates is the
 * sum of the links between their nodes, and a link to a node that was left out becomes an anchor.
 * The plain sums of a {@link Strip} are right far from strays; the others are done again here.
 */
final class Galerkin {
  private final Level level;
  private final Halving halving;
  private final Shape fine;
  private final Shape coarse;
  private final int cells;
  private Layer below;
  private Layer here;
  private Layer above;
  private int next = Integer.MIN_VALUE;

  Galerkin(Level level, Halving halving) {
    this.level = level;
    this.halving = halving;
    fine = level.shape;
    coarse = halving.coarse();
    cells = coarse.elements();
    int[] boxes = halving.boxes();
    below = new Layer(halving, boxes);
    here = new Layer(halving, boxes);
    above = new Layer(halving, boxes);
  }

  /** Returns the layer, with its sheet complete unless lines are relaxed and a box is doubtful. */
  Layer build(int plane) {
    advanceTo(plane);
    for (int c = 0; c < here.childCount; c++) {
      doubtAround(here.children[c], 1);
    }
    if (below.childCount > 0) {
      doubtAround(below.children[below.childCount - 1], 0);
    }
    if (above.childCount > 0) {
      doubtAround(above.children[0], 0);
    }
    for (int box = -1; !halving.lines() && (box = here.doubtful.nextSetBit(box + 1)) >= 0; ) {
      sumAgain(box, plane);
    }
    if (halving.soft()) {
      here.interiors.soften(here.sheet, below.interiors, above.interiors);
    }
    return here;
  }

  private void advanceTo(int plane) {
    for (int index = plane == next ? plane + 1 : plane - 1; index <= plane + 1; index++) {
      Layer spare = below;
      below = here;
      here = above;
      above = spare;
      above.load(level, index);
    }
    next = plane + 1;
  }

  /** Doubts the boxes within so many fine cells of a child's strays. */
  private void doubtAround(Child child, int reach) {
    for (int i = 0; i < child.strays.size(); i++) {
      int x = fine.x(child.strays.get(i));
      int row = fine.row(child.strays.get(i));
      doubt(Math.max(x - reach, 0), row);
      doubt(Math.min(x + reach, fine.width() - 1), row);
      doubt(x, Math.max(row - reach, 0));
      doubt(x, Math.min(row + reach, fine.rows() - 1));
    }
  }

  private void doubt(int x, int row) {
    here.doubtful.set((row >> halving.across()) * coarse.width() + (x >> halving.along()));
  }

  private void sumAgain(int box, int plane) {
    Sheet sheet = here.sheet;
    int cell = here.listMembers(box);
    sheet.anchor[cell] = Stencil.INACTIVE;
    sheet.east[cell] = 0;
    sheet.north[cell] = 0;
    sheet.up[cell] = 0;
    for (int i = 0; i < here.members.size(); i++) {
      int member = here.members.get(i);
      if (here.parent(member) >= 0) {
        addNode(member & 1, member >> 1, here.parent(member), plane);
      }
    }
  }

  private void addNode(int c, int node, int parent, int plane) {
    Coefficients child = here.children[c].coefficients;
    double anchor = child.anchor(node);
    for (int link = 0, links = child.listLinks(node); link < links; link++) {
      int other = here.beyond(c, child.step(link));
      int step = other < 0 ? -1 : other < here.childCount ? 0 : 1;
      Child beyond =
          step < 0
              ? below.children[below.childCount - 1]
              : step > 0 ? above.children[0] : here.children[other];
      int otherParent = beyond.parents[child.other(link)];
      if (otherParent < 0) {
        anchor += child.conductance(link);
      } else if (step != 0 || otherParent != parent) {
        addLink(plane, parent, child.direction(link), step, otherParent, child.conductance(link));
      }
    }
    here.sheet.anchor[parent] = Math.max(here.sheet.anchor[parent], 0) + anchor;
  }

  /** One end of a fine link. Between adjacent coarse cells it is part of the grid. */
  private void addLink(int plane, int a, int direction, int step, int b, double conductance) {
    Sheet sheet = here.sheet;
    boolean wraps = plane + step < 0 || plane + step >= coarse.planes();
    if (a < cells && b < cells && !wraps) {
      int along = coarse.x(b) - coarse.x(a);
      int across = coarse.row(b) - coarse.row(a);
      if (Math.abs(along) + Math.abs(across) + Math.abs(step) == 1) {
        if (along + across + step > 0) {
          (along > 0 ? sheet.east : across > 0 ? sheet.north : sheet.up)[a] += conductance;
        }
        return;
      }
    }
    sheet.link(a, direction, step, b, conductance);
  }
}
