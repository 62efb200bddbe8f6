package org.overrelax.core.multigrid;

import java.util.List;
import org.overrelax.core.kernel.ArrayKernels;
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
    long residual = level.scratch(worker, 0);
    long target = coarseB.at(plane);
    coarsening.level().clear(plane, fromRow, toRow, coarseB);
    Strays strays = coarsening.strays().get(plane);
    for (int c = 0; c <= halving.cut() && first + c < fine.planes(); c++) {
      level.residual(first + c, from, to, u, b, residual);
      divert(strays, c * fine.rows() + from, c * fine.rows() + to, residual, target);
      for (int row = from; row < to; row++) {
        long even = residual + 8L * fine.start(0, row);
        long odd = residual + 8L * fine.start(1, row);
        long coarseEven = target + 8L * coarse.start(0, row >> halving.across());
        long coarseOdd = target + 8L * coarse.start(1, row >> halving.across());
        if (halving.along() == 1) {
          ArrayKernels.deal(even, odd, coarseEven, coarseOdd, halfRow);
        } else {
          ArrayKernels.combine(coarseEven, 1, even, 1, coarseEven, halfRow);
          ArrayKernels.combine(coarseOdd, 1, odd, 1, coarseOdd, halfRow);
        }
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
    long saved = level.scratch(worker, 0);
    Strays strays = coarsening.strays().get(parentPlane);
    int firstStray = strays.start(firstLine + from);
    int endStray = strays.start(firstLine + to);
    correct(strays, firstStray, endStray, source, scale, u, saved);
    for (int row = from; row < to; row++) {
      int parent = row >> halving.across();
      long even = source + 8L * coarse.start(0, parent);
      long odd = source + 8L * coarse.start(1, parent);
      long evenU = u + 8L * fine.start(0, row);
      long oddU = u + 8L * fine.start(1, row);
      if (halving.along() == 1) {
        ArrayKernels.spread(even, odd, scale, evenU, oddU, halfRow);
      } else {
        ArrayKernels.combine(evenU, scale, even, 1, evenU, halfRow);
        ArrayKernels.combine(oddU, scale, odd, 1, oddU, halfRow);
      }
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
}
