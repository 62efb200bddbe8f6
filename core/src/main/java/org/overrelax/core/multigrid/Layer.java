package org.overrelax.core.multigrid;

import java.util.Arrays;
import java.util.BitSet;
import org.overrelax.core.level.Coefficients;
import org.overrelax.core.level.IntList;
import org.overrelax.core.level.Level;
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

  /** The coarse plane, with its extra nodes, but summed as if each box were one aggregate. */
  final Sheet sheet;

  /** The boxes, by their index in rows of cells, whose sums may be wrong for that. */
  final BitSet doubtful = new BitSet();

  /** The nodes of the box listed last: twice each node, plus the number of its child. */
  final IntList members = new IntList();

  /** Measured only if the halving is soft. */
  final Interiors interiors;

  private final Halving halving;
  private final Shape fine;
  private final Shape coarse;
  private final Strip strip;
  private final Matcher matcher = new Matcher();
  private final IntList strayLines = new IntList();
  private final IntList strayNodes = new IntList();
  private final IntList strayParents = new IntList();

  /** Those that the matcher has. Meanwhile, such a node's parent is -2 less its place here. */
  private final IntList admitted = new IntList();

  private final IntList sizes = new IntList();

  Layer(Halving halving, int[] boxes) {
    this.halving = halving;
    fine = halving.fine();
    coarse = halving.coarse();
    children = new Child[1 + halving.cut()];
    Arrays.setAll(children, _ -> new Child(fine, boxes));
    sheet = new Sheet(coarse);
    interiors = new Interiors(coarse);
    strip = new Strip(halving, children, sheet, doubtful);
  }

  /** Leaves no children if the plane is past the grid's end. */
  void load(Level level, int coarsePlane) {
    boolean exists = coarse.isPeriodic(2) || (coarsePlane >= 0 && coarsePlane < coarse.planes());
    childCount = exists ? halving.children(coarsePlane) : 0;
    for (int i = 0; i < childCount; i++) {
      children[i].load(level, halving.firstChild(coarsePlane) + i);
    }
    sheet.clearSparse();
    doubtful.clear();
    strayLines.clear();
    strayNodes.clear();
    strayParents.clear();
    for (int row = 0; exists && row < coarse.rows(); row++) {
      for (int parity = 0; parity < 2 - halving.along(); parity++) {
        strip.sum(row, parity, childCount);
      }
    }
    for (int box = -1; !halving.lines() && (box = doubtful.nextSetBit(box + 1)) >= 0; ) {
      split(box);
    }
    if (halving.soft()) {
      interiors.measure(this);
    }
  }

  Strays strays() {
    return Strays.of(strayLines, strayNodes, strayParents, children.length * fine.rows());
  }

  /** Lists a box's members, and returns its coarse cell. */
  int listMembers(int box) {
    int row = box / coarse.width();
    int x = box - row * coarse.width();
    int endRow = Math.min((row + 1) << halving.across(), fine.rows());
    int endX = Math.min((x + 1) << halving.along(), fine.width());
    members.clear();
    for (int c = 0; c < childCount; c++) {
      for (int fineRow = row << halving.across(); fineRow < endRow; fineRow++) {
        for (int fineX = x << halving.along(); fineX < endX; fineX++) {
          listCell(c, fine.element(fineX, fineRow));
        }
      }
    }
    return coarse.element(x, row);
  }

  private void listCell(int c, int cell) {
    Coefficients child = children[c].coefficients;
    if (child.anchor(cell) >= 0) {
      int node = cell;
      do {
        members.add(2 * node + c);
        node = child.nextAtHome(node);
      } while (node != 0);
    }
  }

  /** The child so many planes on from another. It is out of range in the next or the last layer. */
  int beyond(int c, int step) {
    // With one coarse plane, the wrap stays within the box.
    return coarse.planes() == 1 ? Math.floorMod(c + step, childCount) : c + step;
  }

  private void split(int box) {
    int cell = listMembers(box);
    matcher.clear();
    admitted.clear();
    for (int i = 0; i < members.size(); i++) {
      admit(members.get(i));
    }
    matcher.match(halving.forced());
    nameParents(cell);
  }

  /** Gives the matcher a member, and its links to those admitted before it. */
  private void admit(int member) {
    int c = member & 1;
    int node = member >> 1;
    Coefficients child = children[c].coefficients;
    int links = child.listLinks(node);
    double anchor = child.anchor(node);
    double linked = 0;
    for (int link = 0; link < links; link++) {
      linked += child.conductance(link);
    }
    // Relaxation alone deals with a node that is tied to a given value this firmly.
    if (anchor >= linked) {
      addStray(member, -1);
      return;
    }
    int place = matcher.addNode(anchor + linked);
    for (int link = 0; link < links; link++) {
      int other = beyond(c, child.step(link));
      int parent =
          other < 0 || other >= childCount ? 0 : children[other].parents[child.other(link)];
      if (parent <= -2) {
        matcher.addLink(-2 - parent, place, child.conductance(link));
      }
    }
    children[c].parents[node] = -2 - place;
    admitted.add(member);
  }

  private void nameParents(int cell) {
    sizes.clear();
    int largest = 0;
    for (int place = 0; place < admitted.size(); place++) {
      sizes.add(0);
      int leader = matcher.leader(place);
      sizes.set(leader, sizes.get(leader) + 1);
      largest = sizes.get(leader) > sizes.get(largest) ? leader : largest;
    }
    for (int place = 0; place < admitted.size(); place++) {
      int member = admitted.get(place);
      int leader = matcher.leader(place);
      int parent =
          leader != place
              ? parent(admitted.get(leader))
              : leader == largest ? cell : sheet.addExtra(cell);
      if (parent != cell || member >> 1 >= fine.elements()) {
        addStray(member, parent);
      } else {
        children[member & 1].parents[member >> 1] = cell;
      }
    }
  }

  int parent(int member) {
    return children[member & 1].parents[member >> 1];
  }

  private void addStray(int member, int parent) {
    Child child = children[member & 1];
    int node = member >> 1;
    child.parents[node] = parent;
    if (node < fine.elements()) {
      child.strays.add(node);
    }
    strayLines.add((member & 1) * fine.rows() + fine.row(child.coefficients.home(node)));
    strayNodes.add(node);
    strayParents.add(parent);
  }
}
