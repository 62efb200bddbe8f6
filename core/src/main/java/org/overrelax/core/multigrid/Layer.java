package org.overrelax.core.multigrid;

import org.overrelax.core.level.Ints;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Packer;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Sheet;

/**
 * The fine planes under one coarse plane, with their nodes gathered into aggregates, box by box. A
 * box's largest aggregate is its coarse cell, and any others are extra nodes. The choice is local,
 * so no cut changes it.
 */
final class Layer {
  final Child[] children;
  int childCount;

  /** The cell of each extra coarse node. */
  final Ints homes = new Ints();

  private final Halving halving;
  private final Shape fine;
  private final Shape coarse;
  private final Matcher matcher = new Matcher();
  private final Ints strayLines = new Ints();
  private final Ints strayNodes = new Ints();
  private final Ints strayParents = new Ints();

  // The nodes of the box at hand. Until it is done, a node's parent is -2 less its place here.
  private final Ints members = new Ints();
  private final Ints memberChildren = new Ints();
  private final Ints memberRows = new Ints();
  private final Ints memberXs = new Ints();
  private final Ints sizes = new Ints();

  Layer(Halving halving) {
    this.halving = halving;
    fine = halving.fine();
    coarse = halving.coarse();
    children = new Child[1 + halving.cut()];
    for (int i = 0; i < children.length; i++) {
      children[i] = new Child(fine);
    }
  }

  void load(Level level, int coarsePlane, Packer packer) {
    childCount = halving.children(coarsePlane);
    for (int i = 0; i < childCount; i++) {
      children[i].load(level, halving.firstChild(coarsePlane) + i, packer);
    }
    homes.clear();
    strayLines.clear();
    strayNodes.clear();
    strayParents.clear();
    for (int row = 0; row < coarse.rows(); row++) {
      aggregateRow(row);
    }
  }

  Strays strays() {
    return Strays.of(strayLines, strayNodes, strayParents, children.length * fine.rows());
  }

  private void aggregateRow(int row) {
    int firstRow = row << halving.across();
    int rows = Math.min(1 + halving.across(), fine.rows() - firstRow);
    int[] starts = {
      fine.start(0, firstRow),
      fine.start(1, firstRow),
      fine.start(0, firstRow + rows - 1),
      fine.start(1, firstRow + rows - 1)
    };
    int[] coarseStarts = {coarse.start(0, row), coarse.start(1, row)};
    for (int x = 0; x < coarse.width(); x++) {
      int firstX = x << halving.along();
      int columns = Math.min(1 + halving.along(), fine.width() - firstX);
      int cell = coarseStarts[x & 1] + (x >> 1);
      if (!mergeWhole(starts, firstX, columns, rows, cell)) {
        collect(starts, firstX, columns, firstRow, rows);
        if (members.size() > 0) {
          linkMembers(firstX + columns, firstRow + rows);
          matcher.match(halving.forced());
          nameParents(cell);
        }
      }
    }
  }

  /** The usual case: every cell is regular, and all the links between them are strong. */
  private boolean mergeWhole(int[] starts, int firstX, int columns, int rows, int cell) {
    double weakest = Double.POSITIVE_INFINITY;
    double largest = 0;
    for (int c = 0; c < childCount; c++) {
      Child child = children[c];
      Sheet sheet = child.sheet;
      for (int i = 0; i < 2 * rows; i += 3 - columns) {
        int node = starts[i + (firstX & 1)] + (firstX >> 1);
        if (sheet.anchor[node] < 0
            || child.isLeftOut(node)
            || sheet.isIrregular(node)
            || child.nextAtHome(node) != 0) {
          return false;
        }
        largest = child.diagonals[node] > largest ? child.diagonals[node] : largest;
        if (columns == 2 && (i & 1) == 0 && sheet.east[node] < weakest) {
          weakest = sheet.east[node];
        }
        if (rows == 2 && i < 2 && sheet.north[node] < weakest) {
          weakest = sheet.north[node];
        }
        if (c + 1 < childCount && sheet.up[node] < weakest) {
          weakest = sheet.up[node];
        }
        child.parents[node] = cell;
      }
    }
    return Matcher.isPlainlyStrong(weakest, largest);
  }

  private void collect(int[] starts, int firstX, int columns, int firstRow, int rows) {
    matcher.clear();
    members.clear();
    memberChildren.clear();
    memberRows.clear();
    memberXs.clear();
    for (int c = 0; c < childCount; c++) {
      Child child = children[c];
      for (int i = 0; i < 2 * rows; i += 3 - columns) {
        int node = starts[i + (firstX & 1)] + (firstX >> 1);
        do {
          if (child.sheet.anchor[node] >= 0) {
            admit(c, node, firstX + (i & 1), firstRow + (i >> 1));
          }
          node = child.nextAtHome(node);
        } while (node != 0);
      }
    }
  }

  private void admit(int c, int node, int x, int row) {
    Child child = children[c];
    if (child.isLeftOut(node)) {
      child.parents[node] = -1;
      addStray(c, row, node, -1);
    } else {
      child.parents[node] = -2 - matcher.addNode(child.diagonals[node]);
      members.add(node);
      memberChildren.add(c);
      memberRows.add(row);
      memberXs.add(x);
    }
  }

  private void linkMembers(int endX, int endRow) {
    for (int member = 0; member < members.size(); member++) {
      int node = members.get(member);
      int c = memberChildren.get(member);
      int x = memberXs.get(member);
      int row = memberRows.get(member);
      Sheet sheet = children[c].sheet;
      if (node < sheet.east.length) {
        if (x + 1 < endX) {
          link(member, c, fine.element(x + 1, row), sheet.east[node]);
        }
        if (row + 1 < endRow) {
          link(member, c, fine.element(x, row + 1), sheet.north[node]);
        }
        link(member, c + 1, node, sheet.up[node]);
      }
      for (int link = sheet.firstLink(node); link >= 0; link = sheet.nextLink(link)) {
        int other = c + sheet.step(link);
        // With one coarse plane, the wrap stays within the box.
        other = coarse.planes() == 1 ? Math.floorMod(other, childCount) : other;
        link(member, other, sheet.other(link), sheet.conductance(link));
      }
    }
  }

  /** Passes a link on to the matcher, if it leads to a later member. */
  private void link(int member, int c, int node, double conductance) {
    if (conductance > 0 && c >= 0 && c < childCount) {
      int other = -2 - children[c].parents[node];
      if (other > member) {
        matcher.addLink(member, other, conductance);
      }
    }
  }

  private void nameParents(int cell) {
    sizes.clear();
    int largest = 0;
    for (int member = 0; member < members.size(); member++) {
      sizes.add(0);
      int leader = matcher.leader(member);
      sizes.set(leader, sizes.get(leader) + 1);
      largest = sizes.get(leader) > sizes.get(largest) ? leader : largest;
    }
    for (int member = 0; member < members.size(); member++) {
      int leader = matcher.leader(member);
      int parent = cell;
      if (leader != member) {
        parent = children[memberChildren.get(leader)].parents[members.get(leader)];
      } else if (leader != largest) {
        parent = coarse.elements() + homes.size();
        homes.add(cell);
      }
      int node = members.get(member);
      children[memberChildren.get(member)].parents[node] = parent;
      if (parent != cell || node >= fine.elements()) {
        addStray(memberChildren.get(member), memberRows.get(member), node, parent);
      }
    }
  }

  private void addStray(int c, int row, int node, int parent) {
    strayLines.add(c * fine.rows() + row);
    strayNodes.add(node);
    strayParents.add(parent);
  }
}
