package org.overrelax.core.multigrid;

import java.util.List;
import org.overrelax.core.kernel.Kernels;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Stage;
import org.overrelax.core.level.Stage.Read;
import org.overrelax.core.level.Values;

/**
 * The two stages between a level and the next. Restriction sums the residual over each aggregate,
 * and prolongation adds an aggregate's correction to all its nodes. Both treat every box as one
 * aggregate, in whole rows, and put the strays right one by one.
 */
final class Transfer {
  private final Level level;
  private final Coarsening coarsening;
  private final Halving halving;
  private final Shape fine;
  private final Shape coarse;
  private final int halfRow;

  Transfer(Level level, Coarsening coarsening) {
    this.level = level;
    this.coarsening = coarsening;
    halving = coarsening.halving();
    fine = level.shape;
    coarse = coarsening.level().shape;
    halfRow = fine.halfRow();
  }

  /** Does a whole box when it comes to the box's first cell, and so reads two cells away. */
  Stage restriction(Values u, Values b, Values coarseB) {
    int beyond = halving.cut();
    return new Stage(
        1 + (halving.cut() | halving.across()),
        coarseB,
        List.of(Read.within(1 + beyond, u), Read.within(beyond, b)),
        (plane, from, to, worker) -> {
          int shift = halving.across();
          if ((plane & halving.cut()) == 0 && (from + shift) >> shift < (to + shift) >> shift) {
            restrict(plane, (from + shift) >> shift, (to + shift) >> shift, u, b, coarseB, worker);
          }
        });
  }

  private void restrict(
      int first, int fromRow, int toRow, Values u, Values b, Values coarseB, int worker) {
    int plane = first >> halving.cut();
    int from = fromRow << halving.across();
    int to = Math.min(fine.rows(), toRow << halving.across());
    long sums = level.scratch(worker, 0);
    long target = coarseB.at(plane);
    coarsening.level().clear(plane, fromRow, toRow, coarseB);
    Strays strays = coarsening.strays().get(plane);
    for (int c = 0; c <= halving.cut() && first + c < fine.planes(); c++) {
      long residual = level.scratch(worker, c);
      level.residual(first + c, from, to, u, b, residual);
      divert(strays, c * fine.rows() + from, c * fine.rows() + to, residual, target);
      if (c > 0) {
        level.combine(from, to, sums, 1, sums, 1, residual);
      }
    }
    for (int row = from; row < to; row++) {
      int parent = row >> halving.across();
      long even = sums + 8L * fine.start(0, row);
      long odd = sums + 8L * fine.start(1, row);
      long coarseEven = target + 8L * coarse.start(0, parent);
      long coarseOdd = target + 8L * coarse.start(1, parent);
      if (halving.along() == 0) {
        Kernels.combine(coarseEven, 1, even, 1, coarseEven, halfRow);
        Kernels.combine(coarseOdd, 1, odd, 1, coarseOdd, halfRow);
        continue;
      }
      Kernels.combine(even, 1, even, 1, odd, halfRow);
      if (row + 1 < to && (row + 1) >> halving.across() == parent) {
        long next = sums + 8L * fine.start(0, row + 1);
        Kernels.combine(next, 1, even, 1, next, halfRow);
      } else {
        deal(even, coarseEven, coarseOdd, halfRow / 2);
      }
    }
  }

  /** Moves the strays' residuals to their own parents. */
  private static void divert(Strays strays, int fromLine, int toLine, long residual, long target) {
    for (int i = strays.start(fromLine), end = strays.start(toLine); i < end; i++) {
      long node = residual + 8L * strays.nodes[i];
      if (strays.parents[i] >= 0) {
        long parent = target + 8L * strays.parents[i];
        Native.set(parent, Native.get(parent) + Native.get(node));
      }
      Native.set(node, 0);
    }
  }

  /** Adds a row's values to the two halves of a coarse row in turn. */
  private static void deal(long row, long even, long odd, int pairs) {
    for (int i = 0; i < pairs; i++) {
      Native.set(even + 8L * i, Native.get(even + 8L * i) + Native.get(row + 16L * i));
      Native.set(odd + 8L * i, Native.get(odd + 8L * i) + Native.get(row + 16L * i + 8));
    }
  }

  /** Its radius keeps the coarse planes that it reads within their overlap. */
  Stage prolongation(Values coarseU, double scale, Values u) {
    int shift = fine.isPeriodic(2) ? 0 : halving.cut();
    return new Stage(
        1,
        u,
        List.of(Read.within(0, u), new Read(coarseU, reach -> (reach >> shift) + halving.cut())),
        (plane, from, to, worker) -> prolong(plane, from, to, coarseU, scale, u.at(plane), worker));
  }

  private void prolong(
      int plane, int from, int to, Values coarseU, double scale, long u, int worker) {
    int parentPlane = halving.parent(plane);
    int firstLine = (plane - halving.firstChild(parentPlane)) * fine.rows();
    parentPlane = coarse.planes() == 1 ? 0 : parentPlane;
    long source = coarseU.at(parentPlane);
    long spread = level.scratch(worker, 0);
    long saved = level.scratch(worker, 1);
    Strays strays = coarsening.strays().get(parentPlane);
    int firstStray = strays.start(firstLine + from);
    int endStray = strays.start(firstLine + to);
    correct(strays, firstStray, endStray, source, scale, u, saved);
    for (int row = from; row < to; row++) {
      int parent = row >> halving.across();
      long even = source + 8L * coarse.start(0, parent);
      long odd = source + 8L * coarse.start(1, parent);
      if (halving.along() == 1) {
        if (row == from || row == parent << halving.across()) {
          interleave(even, odd, spread, halfRow / 2);
        }
        even = spread;
        odd = spread;
      }
      long evenU = u + 8L * fine.start(0, row);
      long oddU = u + 8L * fine.start(1, row);
      Kernels.combine(evenU, scale, even, 1, evenU, halfRow);
      Kernels.combine(oddU, scale, odd, 1, oddU, halfRow);
    }
    copyBack(strays, firstStray, endStray, saved, u);
  }

  private static void correct(
      Strays strays, int from, int to, long source, double scale, long u, long saved) {
    for (int i = from; i < to; i++) {
      double correction = strays.parents[i] < 0 ? 0 : Native.get(source + 8L * strays.parents[i]);
      long at = 8L * strays.nodes[i];
      Native.set(saved + at, Math.fma(scale, correction, Native.get(u + at)));
    }
  }

  private static void copyBack(Strays strays, int from, int to, long saved, long u) {
    for (int i = from; i < to; i++) {
      Native.set(u + 8L * strays.nodes[i], Native.get(saved + 8L * strays.nodes[i]));
    }
  }

  private static void interleave(long even, long odd, long row, int pairs) {
    for (int i = 0; i < pairs; i++) {
      Native.set(row + 16L * i, Native.get(even + 8L * i));
      Native.set(row + 16L * i + 8, Native.get(odd + 8L * i));
    }
  }
}
