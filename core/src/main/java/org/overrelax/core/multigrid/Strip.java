package org.overrelax.core.multigrid;

import static org.overrelax.core.kernel.Stencil.ANCHOR;
import static org.overrelax.core.kernel.Stencil.BLOCK;
import static org.overrelax.core.kernel.Stencil.NORTH;
import static org.overrelax.core.kernel.Stencil.PAIRED;
import static org.overrelax.core.kernel.Stencil.STEPPED;
import static org.overrelax.core.kernel.Stencil.UP;

import java.util.BitSet;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.level.Coefficients;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Sheet;

/**
 * The usual case of coarsening, eight boxes at a time. It sums each box as one aggregate, and notes
 * those that are not plainly one: whose cells are not all regular and joined by strong links.
 *
 * <p>A box's members are numbered 4 for its second plane, 2 for its second row and 1 for its second
 * column. The same member of consecutive boxes lies along one half row.
 */
final class Strip {
  private static final int MEMBERS = 8;
  private static final int ODD = 1 << MEMBERS;

  /** Where any pool has zeros. */
  private static final int NONE = 0;

  private final Halving halving;
  private final Shape fine;
  private final Shape coarse;
  private final Child[] children;
  private final Sheet sheet;
  private final BitSet doubtful;

  /** Each member's first element, or -1. */
  private final int[] starts = new int[MEMBERS];

  /** By direction and member: where the pool has its link to another member. */
  private final int[] inner = new int[3 * MEMBERS];

  // By box. The sums are of its anchors and of the links that leave it.
  private final double[] largest = new double[BLOCK];
  private final double[] anchors = new double[BLOCK];
  private final double[] easts = new double[BLOCK];
  private final double[] norths = new double[BLOCK];
  private final double[] ups = new double[BLOCK];

  /** A bit for each active member, and {@code ODD} if any is irregular or to be left out. */
  private final int[] active = new int[BLOCK];

  /** A bit for each strong inner link. */
  private final int[] strong = new int[BLOCK];

  /** Notes doubtful boxes by their index in rows of cells. */
  Strip(Halving halving, Child[] children, Sheet sheet, BitSet doubtful) {
    this.halving = halving;
    this.children = children;
    this.sheet = sheet;
    this.doubtful = doubtful;
    fine = halving.fine();
    coarse = halving.coarse();
  }

  /** Does a coarse row or, if its length is not halved, the half with this parity. */
  void sum(int row, int parity, int childCount) {
    for (int member = 0; member < MEMBERS; member++) {
      int fineRow = (row << halving.across()) + (member >> 1 & 1);
      boolean present =
          (member & 1) <= halving.along()
              && (member >> 1 & 1) <= halving.across()
              && fineRow < fine.rows()
              && member >> 2 < childCount;
      starts[member] = present ? fine.start(parity + member & 1, fineRow) : -1;
    }
    for (int i = 0, end = fine.halfRow(); i < end; ) {
      int run = weigh(i, parity);
      if (store(row, parity, i) && run > 1) {
        int x = column(i, parity);
        int last = column(i + run * BLOCK - 1, parity);
        repeat(row, x, last);
        if (halving.along() == 1) {
          repeat(row, x + 1, last);
        }
        i += run * BLOCK;
      } else {
        i += BLOCK;
      }
    }
  }

  private int column(int i, int parity) {
    return halving.along() == 1 ? i : 2 * i + parity;
  }

  /** Measures eight boxes, and returns for how many blocks all the boxes are alike. */
  private int weigh(int i, int parity) {
    int run = Integer.MAX_VALUE;
    for (int member = 0; member < MEMBERS; member++) {
      if (starts[member] >= 0) {
        Child child = children[member >> 2];
        run = Math.min(run, child.runs[(starts[member] + i) / BLOCK]);
        addMember(child.coefficients, member, starts[member] + i, parity + member & 1);
      }
    }
    for (int link = 0; link < inner.length; link++) {
      if (inner[link] != NONE && starts[link % MEMBERS] >= 0) {
        judge(children[link % MEMBERS >> 2].coefficients.pool, inner[link], 1 << link);
      }
    }
    return run;
  }

  private void addMember(Coefficients child, int member, int element, int parity) {
    int anchor = child.find(ANCHOR, element);
    int east = child.find(parity == 0 ? PAIRED : STEPPED, element);
    int west = child.find(parity == 0 ? STEPPED : PAIRED, element);
    int north = child.find(NORTH, element);
    int up = child.find(UP, element);
    int down = child.findDown(element);
    inner[member] = leaves(member, 1) ? NONE : east;
    inner[MEMBERS + member] = leaves(member, 2) ? NONE : north;
    inner[2 * MEMBERS + member] = leaves(member, 4) ? NONE : up;
    int outerEast = east - inner[member];
    int outerNorth = north - inner[MEMBERS + member];
    int outerUp = up - inner[2 * MEMBERS + member];
    // Relaxing whole lines leaves only the links between them to weigh.
    int south = halving.lines() ? NONE : child.findSouth(element);
    north = halving.lines() ? NONE : north;
    double anchorWeight = halving.lines() ? 0 : 1;
    double[] pool = child.pool;
    for (int box = 0; box < BLOCK; box++) {
      double tie = pool[anchor + box];
      double links =
          (pool[east + box] + pool[west + box])
              + (pool[north + box] + pool[south + box])
              + (pool[up + box] + pool[down + box]);
      double held = anchorWeight * tie;
      largest[box] = links + held > largest[box] ? links + held : largest[box];
      active[box] |=
          (tie == Stencil.INACTIVE ? 0 : 1 << member)
              | (tie == Stencil.IRREGULAR || held > links ? ODD : 0);
      anchors[box] += tie > 0 ? tie : 0;
      easts[box] += pool[outerEast + box];
      norths[box] += pool[outerNorth + box];
      ups[box] += pool[outerUp + box];
    }
  }

  /** Whether a member's link leaves the box, in the direction that has this bit of its number. */
  private boolean leaves(int member, int bit) {
    return (member & bit) != 0 || starts[member | bit] < 0;
  }

  private void judge(double[] pool, int links, int bit) {
    double leniency = halving.leniency();
    for (int box = 0; box < BLOCK; box++) {
      strong[box] |= leniency * pool[links + box] > largest[box] ? bit : 0;
    }
  }

  /** Moves the sums to the sheet, and returns whether all eight boxes are plain. */
  private boolean store(int row, int parity, int i) {
    boolean plain = true;
    for (int box = 0; box < BLOCK; box++) {
      int x = column(i + box, parity);
      int cell = coarse.element(x, row);
      sheet.anchor[cell] = active[box] == 0 ? Stencil.INACTIVE : anchors[box];
      sheet.east[cell] = easts[box];
      sheet.north[cell] = norths[box];
      sheet.up[cell] = ups[box];
      if (!areJoined(active[box], strong[box])) {
        doubtful.set(row * coarse.width() + x);
        plain = false;
      }
      largest[box] = anchors[box] = easts[box] = norths[box] = ups[box] = 0;
      active[box] = strong[box] = 0;
    }
    return plain;
  }

  /** Floods a box from its first member. Nothing can reach the bit {@code ODD}. */
  private static boolean areJoined(int members, int links) {
    int reached = Integer.lowestOneBit(members & ODD - 1);
    for (int before = 0; reached != members && reached != before; ) {
      before = reached;
      for (int direction = 0; direction < 3; direction++) {
        int open = links >> (MEMBERS * direction) & ODD - 1;
        reached |= (reached & open) << (1 << direction) | (reached >> (1 << direction) & open);
      }
    }
    return reached == members;
  }

  /** Copies a cell along its half of the row, as far as a column. */
  private void repeat(int row, int x, int last) {
    int cell = coarse.element(x, row);
    sheet.repeat(cell, cell, (last - x) / 2 + 1);
  }
}
