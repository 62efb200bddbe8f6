package org.overrelax.core.level;

import java.util.List;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Tally;

/** Adds up, over the planes of a level, what decides how it is coarsened. */
public final class Profile {
  private final List<ExactSum> sums =
      List.of(new ExactSum(), new ExactSum(), new ExactSum(), new ExactSum());

  /** The number of nodes, and the sum of the links between cells in each direction. */
  public record Totals(long nodes, double along, double across, double cut) {
    public double conductance(int direction) {
      return direction == 0 ? along : direction == 1 ? across : cut;
    }
  }

  public void add(Sheet sheet) {
    int nodes = sheet.homes.size();
    double along = 0;
    double across = 0;
    double cut = 0;
    for (int element = 0; element < sheet.east.length; element++) {
      nodes += sheet.anchor[element] < 0 ? 0 : 1;
      along += sheet.east[element];
      across += sheet.north[element];
      cut += sheet.up[element];
    }
    synchronized (this) {
      sums.get(0).add(nodes);
      sums.get(1).add(along);
      sums.get(2).add(across);
      sums.get(3).add(cut);
    }
  }

  public List<ExactSum> sums() {
    return sums;
  }

  /** Reads a tally that starts with {@link #sums}. */
  public static Totals totals(Tally tally) {
    return new Totals((long) tally.sum(0), tally.sum(1), tally.sum(2), tally.sum(3));
  }
}
