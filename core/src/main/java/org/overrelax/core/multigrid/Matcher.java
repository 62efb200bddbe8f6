package org.overrelax.core.multigrid;

import java.util.Arrays;
import org.overrelax.core.level.DoubleList;
import org.overrelax.core.level.Forest;
import org.overrelax.core.level.IntList;

/**
 * Splits the nodes of one box into aggregates. Two groups merge only if their link g is strong
 * enough for relaxation to even out their difference: g (1/d₁ + 1/d₂) ≥ 1/6, with d each one's
 * summed diagonals. Pairs merge greedily, best first, for three rounds.
 */
final class Matcher {
  static final double QUALITY = 1.0 / 6;
  private static final int ROUNDS = 3;

  private final Forest forest = new Forest();
  private final DoubleList diagonals = new DoubleList();
  private final IntList mergedIn = new IntList();
  private int[] firsts = new int[16];
  private int[] seconds = new int[16];
  private double[] conductances = new double[16];
  private long[] order = new long[16];
  private int links;
  private double weakestLink;
  private double largestDiagonal;

  void clear() {
    forest.clear();
    diagonals.clear();
    mergedIn.clear();
    links = 0;
    weakestLink = Double.POSITIVE_INFINITY;
    largestDiagonal = 0;
  }

  int addNode(double diagonal) {
    diagonals.add(diagonal);
    mergedIn.add(-1);
    largestDiagonal = diagonal > largestDiagonal ? diagonal : largestDiagonal;
    return forest.add();
  }

  void addLink(int a, int b, double conductance) {
    if (links == firsts.length) {
      firsts = Arrays.copyOf(firsts, 2 * links);
      seconds = Arrays.copyOf(seconds, 2 * links);
      conductances = Arrays.copyOf(conductances, 2 * links);
      order = new long[2 * links];
    }
    firsts[links] = a;
    seconds[links] = b;
    conductances[links++] = conductance;
    weakestLink = conductance < weakestLink ? conductance : weakestLink;
  }

  void match(boolean forced) {
    // Up to eight nodes, joined by such links, would all merge.
    if (forced || (forest.size() <= 8 && 2 * weakestLink >= QUALITY * largestDiagonal)) {
      for (int link = 0; link < links; link++) {
        forest.unite(firsts[link], seconds[link]);
      }
      return;
    }
    for (int round = 0; round < ROUNDS && links > 0; round++) {
      addParallelLinks();
      mergePairs(round);
    }
  }

  /** The first node of a node's aggregate. */
  int leader(int node) {
    return forest.root(node);
  }

  /** Leaves one link with a conductance between any two groups, and none within a group. */
  private void addParallelLinks() {
    int kept = 0;
    for (int link = 0; link < links; link++) {
      int a = forest.root(firsts[link]);
      int b = forest.root(seconds[link]);
      if (a != b && conductances[link] > 0) {
        firsts[kept] = Math.min(a, b);
        seconds[kept] = Math.max(a, b);
        conductances[kept] = conductances[link];
        order[kept] = (long) firsts[kept] << 32 | kept;
        kept++;
      }
    }
    links = kept;
    Arrays.sort(order, 0, links);
    for (int i = 1; i < links; i++) {
      int link = (int) order[i];
      for (int j = i - 1; j >= 0 && firsts[(int) order[j]] == firsts[link]; j--) {
        int earlier = (int) order[j];
        if (seconds[earlier] == seconds[link]) {
          conductances[link] += conductances[earlier];
          conductances[earlier] = 0;
          break;
        }
      }
    }
  }

  private void mergePairs(int round) {
    int candidates = 0;
    for (int link = 0; link < links; link++) {
      double g = conductances[link];
      double quality = g / diagonals.get(firsts[link]) + g / diagonals.get(seconds[link]);
      if (quality >= QUALITY) {
        order[candidates++] = (long) -Float.floatToRawIntBits((float) quality) << 32 | link;
      }
    }
    Arrays.sort(order, 0, candidates);
    for (int i = 0; i < candidates; i++) {
      int a = firsts[(int) order[i]];
      int b = seconds[(int) order[i]];
      if (mergedIn.get(a) != round && mergedIn.get(b) != round) {
        mergedIn.set(a, round);
        mergedIn.set(b, round);
        forest.unite(a, b);
        diagonals.increase(a, diagonals.get(b));
      }
    }
  }
}
