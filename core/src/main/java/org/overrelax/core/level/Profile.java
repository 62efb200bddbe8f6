package org.overrelax.core.level;

import java.util.List;
import java.util.stream.Stream;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Tally;

/** Adds up, over the planes of a level, what decides how it is coarsened. */
public final class Profile {
  private final List<ExactSum> sums = Stream.generate(ExactSum::new).limit(5).toList();

  /** The numbers of nodes, and the sum of the links between cells in each direction. */
  public record Totals(long nodes, long irregular, double along, double across, double cut) {
    public double conductance(int direction) {
      return direction == 0 ? along : direction == 1 ? across : cut;
    }
  }

  /** Takes one plane's figures, in the order of the totals. */
  synchronized void add(double... figures) {
    for (int i = 0; i < figures.length; i++) {
      sums.get(i).add(figures[i]);
    }
  }

  public List<ExactSum> sums() {
    return sums;
  }

  /** Reads a tally that starts with {@link #sums}. */
  public static Totals totals(Tally tally) {
    return new Totals(
        (long) tally.sum(0), (long) tally.sum(1), tally.sum(2), tally.sum(3), tally.sum(4));
  }
}
