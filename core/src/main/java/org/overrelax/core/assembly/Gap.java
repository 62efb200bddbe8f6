package org.overrelax.core.assembly;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * What the inputs tell of the gap: the share of the slowest error that one Gauss-Seidel sweep
 * removes. An error that only weak anchors pull on is slower still, but shows in the net inflow.
 *
 * @param least about the smallest that the grid's size, its cells' shapes and the contrast allow
 * @param isRough whether barriers, which {@code least} leaves out, or a high contrast make it a
 *     poor guide
 * @param isMeasurable whether every region is anchored, so that every error dies away in the end
 */
public record Gap(double least, boolean isRough, boolean isMeasurable) {
  private static final double HIGH_CONTRAST = 100;

  public static Gap of(Equations equations) {
    long nodes = equations.profile.nodes();
    double[] links = equations.profile.conductances().toArray();
    double all = links[0] + links[1] + links[2];
    double sweeps = 1;
    for (int direction = 0; direction < 3; direction++) {
      if (links[direction] > 0) {
        DoubleSummaryStatistics widths =
            Arrays.stream(equations.inputs.geometry.widths[direction]).summaryStatistics();
        double span = widths.getSum() / widths.getMin();
        sweeps = Math.max(sweeps, span * span * all / links[direction]);
      }
    }
    // With no trial to be had, a guess may hide an error along a path that winds through every
    // cell.
    if (equations.unanchored.anyFloating
        && equations.inputs.geometry.job.hasGuess()
        && nodes < equations.level.shape.cells()) {
      sweeps = Math.max(sweeps, (double) nodes * (double) nodes);
    }
    Overview overview = equations.overview;
    return new Gap(
        2 / (sweeps * overview.contrast()),
        !overview.connected() || overview.contrast() > HIGH_CONTRAST,
        !equations.unanchored.anyFloating);
  }
}
