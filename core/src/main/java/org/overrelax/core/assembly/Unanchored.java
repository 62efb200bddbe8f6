package org.overrelax.core.assembly;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.level.ByPlane;
import org.overrelax.core.level.Context;
import org.overrelax.core.level.Team;
import org.overrelax.core.level.Window;
import org.overrelax.core.problem.BadInputException;

/**
 * The regions that nothing anchors. One that nothing feeds is undetermined, and left out. One whose
 * sources balance floats, and is given a mean of zero. Any other has no steady state.
 */
final class Unanchored {
  /** Sources balance when their sum is at most this share of the sum of their sizes. */
  private static final double BALANCE = 1e-10;

  private static final int VOLUME = 0;
  private static final int SOURCE = 1;
  private static final int SIZE = 2;
  private static final int GUESS = 3;
  private static final int GUESSED_VOLUME = 4;

  /** A run of cells in a plane, and the name of its region. */
  record Run(int from, int to, long region) {
    /** Of a plane's values over the run's volume, with NaN as 0. */
    double integral(double[] values, Geometry geometry, int plane) {
      int width = geometry.shape.width();
      double sum = 0;
      for (int cell = from; cell < to; cell++) {
        sum +=
            Double.isNaN(values[cell])
                ? 0
                : values[cell] * geometry.volume(cell % width, cell / width, plane);
      }
      return sum;
    }
  }

  final ByPlane<List<Run>> undetermined;
  final ByPlane<List<Run>> floating;

  /** Where no path crosses the grid: the runs that hang on one side, with its number as region. */
  final ByPlane<List<Run>> deadEnds;

  long undeterminedCells;

  /** Negative if the regions were not traced. */
  long spanningCells = -1;

  boolean anyFloating;

  boolean nothingIsAnchored;

  private Map<Long, double[]> totals = Map.of();

  /** Takes rounds, unless the grid is plainly connected. */
  Unanchored(InputPlanes inputs, Overview overview, Context context) {
    undetermined = new ByPlane<>(inputs.window, List.of());
    floating = new ByPlane<>(inputs.window, List.of());
    deadEnds = new ByPlane<>(inputs.window, List.of());
    if (!overview.connected()) {
      trace(new Components(inputs, context), inputs, context.team());
    }
  }

  private void trace(Components components, InputPlanes inputs, Team team) {
    Window window = inputs.window;
    var sums = new RegionSums(5);
    long lost = 0;
    long spanning = 0;
    long anchored = 0;
    for (int plane = window.from(); plane < window.to(); plane++) {
      Patches patches = components.patches(plane);
      for (int patch = 0; patch < patches.count(); patch++) {
        lost += components.isUndetermined(plane, patch) ? patches.freeCells[patch] : 0;
        spanning += components.isSpanning(plane, patch) ? patches.freeCells[patch] : 0;
        if (components.isFloating(plane, patch)) {
          long name = components.name(plane, patch);
          sums.add(
              name, patches.volumes[patch], patches.sources[patch], patches.sourceSizes[patch]);
        } else if (!components.isUndetermined(plane, patch)) {
          anchored++;
        }
      }
      listRuns(components, plane);
      if (inputs.geometry.job.hasGuess() && !floating.get(plane).isEmpty()) {
        weighGuess(inputs, plane, sums);
      }
    }
    List<ExactSum> counts =
        List.of(
            ExactSum.of((double) lost),
            ExactSum.of((double) spanning),
            ExactSum.of(sums.regions()),
            ExactSum.of((double) anchored));
    Tally all = team.combine(Tally.ofSums(counts));
    undeterminedCells = (long) all.sum(0);
    spanningCells = (long) all.sum(1);
    for (int plane = window.from(); spanningCells == 0 && plane < window.to(); plane++) {
      listDeadEnds(components, plane);
    }
    anyFloating = all.sum(2) > 0;
    nothingIsAnchored = all.sum(3) == 0;
    if (anyFloating) {
      totals = sums.combine(team);
      refuseImbalance(inputs.geometry, team);
    }
  }

  private void listRuns(Components components, int plane) {
    var lost = new ArrayList<Run>();
    var afloat = new ArrayList<Run>();
    int[] runs = components.patches(plane).runs;
    for (int i = 0; i < runs.length; i += 3) {
      int patch = runs[i + 2];
      if (components.isUndetermined(plane, patch) || components.isFloating(plane, patch)) {
        (components.isFloating(plane, patch) ? afloat : lost)
            .add(new Run(runs[i], runs[i + 1], components.name(plane, patch)));
      }
    }
    undetermined.set(plane, lost);
    floating.set(plane, afloat);
  }

  private void weighGuess(InputPlanes inputs, int plane, RegionSums sums) {
    double[] guess = inputs.buffer(Quantity.GUESS);
    inputs.load(Quantity.GUESS, plane, guess);
    double[] guessed = Arrays.stream(guess).map(value -> Double.isNaN(value) ? 0 : 1).toArray();
    for (Run run : floating.get(plane)) {
      sums.add(
          run.region(),
          0,
          0,
          0,
          run.integral(guess, inputs.geometry, plane),
          run.integral(guessed, inputs.geometry, plane));
    }
  }

  private void listDeadEnds(Components components, int plane) {
    var ends = new ArrayList<Run>();
    int[] runs = components.patches(plane).runs;
    for (int i = 0; i < runs.length; i += 3) {
      int side = components.onlySide(plane, runs[i + 2]);
      if (side >= 0) {
        ends.add(new Run(runs[i], runs[i + 1], side));
      }
    }
    deadEnds.set(plane, ends);
  }

  /** The round tells the parts with no slab, which have seen no totals. */
  private void refuseImbalance(Geometry geometry, Team team) {
    double none = Double.NEGATIVE_INFINITY;
    Tally first =
        team.combine(
            totals.entrySet().stream()
                .filter(e -> Math.abs(e.getValue()[SOURCE]) > BALANCE * e.getValue()[SIZE])
                .findFirst()
                .map(e -> Tally.ofMaxima((double) e.getKey(), e.getValue()[SOURCE]))
                .orElse(Tally.ofMaxima(none, none)));
    if (first.maximum(0) >= 0) {
      throw new BadInputException(
          ("the region around %s has no steady state: nothing anchors it, and its sources add up"
                  + " to %s, not 0. Balance them, or give it a value or transfer side, a fixed"
                  + " cell or a positive c")
              .formatted(geometry.describe((long) first.maximum(0)), (float) first.maximum(1)));
    }
  }

  /** Whether all the cells with a solution are one floating region. */
  boolean floatsWhole() {
    return nothingIsAnchored && totals.size() == 1;
  }

  double volume(long region) {
    return totals(region)[VOLUME];
  }

  double meanGuess(long region) {
    return totals(region)[GUESS] / totals(region)[GUESSED_VOLUME];
  }

  /** The source per unit volume that is taken off a floating region to balance it exactly. */
  double remainder(long region) {
    return totals(region)[SOURCE] / volume(region);
  }

  private double[] totals(long region) {
    return requireNonNull(totals.get(region));
  }
}
