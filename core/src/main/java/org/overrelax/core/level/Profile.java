package org.overrelax.core.level;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.stream.Stream;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Tally;

/** Adds up, over the planes of a level, what decides how it is coarsened. */
public final class Profile {
  private static final int NODES = 0;
  private static final int IRREGULAR = 1;
  private static final int LOPSIDED = 2;
  private static final int CONDUCTANCES = 3;
  private static final int VOTES = 6;

  private final List<ExactSum> sums = Stream.generate(ExactSum::new).limit(VOTES + 3).toList();

  /**
   * The numbers of nodes, and two figures for each direction.
   *
   * @param lopsided about how many cells have nearly all their conductance in one direction
   * @param conductances the sum of the links between cells
   * @param votes each cell divides one in proportion to its links, so that on a graded grid a few
   *     very flat cells do not decide for all
   */
  public record Totals(
      long nodes,
      long irregular,
      long lopsided,
      ImmutableDoubleArray conductances,
      ImmutableDoubleArray votes) {}

  /** Takes one plane's figures. */
  synchronized void add(
      double nodes, int irregular, double lopsided, double[] conductances, double[] votes) {
    sums.get(NODES).add(nodes);
    sums.get(IRREGULAR).add(irregular);
    sums.get(LOPSIDED).add(lopsided);
    for (int direction = 0; direction < 3; direction++) {
      sums.get(CONDUCTANCES + direction).add(conductances[direction]);
      sums.get(VOTES + direction).add(votes[direction]);
    }
  }

  public List<ExactSum> sums() {
    return sums;
  }

  /** Reads a tally that starts with {@link #sums}. */
  public static Totals totals(Tally tally) {
    return new Totals(
        (long) tally.sum(NODES),
        (long) tally.sum(IRREGULAR),
        (long) tally.sum(LOPSIDED),
        byDirection(tally, CONDUCTANCES),
        byDirection(tally, VOTES));
  }

  private static ImmutableDoubleArray byDirection(Tally tally, int first) {
    return ImmutableDoubleArray.of(tally.sum(first), tally.sum(first + 1), tally.sum(first + 2));
  }
}
