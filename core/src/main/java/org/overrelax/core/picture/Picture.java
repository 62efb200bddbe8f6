package org.overrelax.core.picture;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Words;

/** A page with the solution, or its three middle slices, a colour bar and the convergence. */
public final class Picture {
  private static final int MARGIN = 90;
  private static final int TOP = 72;
  private static final int SHORTEST_SIDE = 160;
  private static final int BAR = 18;
  private static final Color CONTOUR = new Color(0x99ffffff, true);

  private final Grid grid;
  private final Outcome outcome;
  private final List<Slice> slices = new ArrayList<>();
  private final int right;
  private final int bottom;
  private final Scale bar;

  /** With {@code yDown}, y = 0 is at the top, as in an image. */
  public Picture(Grid grid, Field u, Outcome outcome, boolean yDown) {
    this.grid = grid;
    this.outcome = outcome;
    int[][] planes =
        grid.dimensions() == 2 ? new int[][] {{0, 1}} : new int[][] {{0, 1}, {0, 2}, {1, 2}};
    int left = MARGIN;
    for (int[] plane : planes) {
      int height = pixels(plane[1]);
      boolean down = yDown && plane[1] == 1;
      var across = new Slice.View(grid, plane[0], left, left + pixels(plane[0]));
      var up = new Slice.View(grid, plane[1], down ? TOP : TOP + height, down ? TOP + height : TOP);
      slices.add(new Slice(grid, u, across, up));
      left += pixels(plane[0]) + MARGIN;
    }
    right = left - MARGIN;
    bottom = (int) slices.stream().mapToDouble(slice -> slice.up.scale.last()).max().orElseThrow();
    var range = slices.stream().flatMapToDouble(Slice::finiteValues).summaryStatistics();
    double low = range.getCount() == 0 ? 0 : Math.max(range.getMin(), -1e300);
    double high = range.getCount() == 0 ? 0 : Math.min(range.getMax(), 1e300);
    // Without a floor under the range, a constant solution would be drawn as its rounding noise.
    double pad = high - low > 1e-12 * Math.abs(high) ? 0 : high == 0 ? 1 : 0.01 * Math.abs(high);
    bar = new Scale(low - pad, high + pad, bottom, TOP);
  }

  /** Java draws text with the system's fonts, which a bare server may lack. */
  public static void requireFonts() throws IOException {
    try {
      new Pen(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB)).text("u", 0, 0, 0);
    } catch (RuntimeException | LinkageError | InternalError e) {
      throw new IOException(
          "pictures need a font; install fontconfig and a font such as DejaVu", e);
    }
  }

  public void write(OutputStream out) throws IOException {
    int history = bottom + 84;
    var page =
        new BufferedImage(
            Math.max(right + 140, 620), history + History.HEIGHT + 56, BufferedImage.TYPE_INT_RGB);
    var pen = new Pen(page);
    pen.text(title(), MARGIN, 22, 0);
    // A level at an end of the range would trace the steps of a conductor's outline.
    double[] levels =
        Arrays.stream(bar.ticks((bottom - TOP) / 25, 0))
            .filter(level -> bar.pixel(level) > TOP + 1 && bar.pixel(level) < bottom - 1)
            .toArray();
    for (Slice slice : slices) {
      fill(page, slice);
      for (double level : levels) {
        pen.draw(slice.contour(level), CONTOUR, 1);
      }
      annotate(pen, slice);
    }
    colourBar(page, pen, levels);
    History.draw(pen, outcome, MARGIN, page.getWidth() - 140, history);
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(page, "png", stream);
    }
  }

  /** To scale, unless that would leave a sliver. */
  private int pixels(int axis) {
    double longest = grid.axes().stream().mapToDouble(Axis::length).max().orElseThrow();
    int side = grid.dimensions() == 2 ? 680 : 380;
    return Math.max(SHORTEST_SIDE, (int) Math.round(side * grid.axis(axis).length() / longest));
  }

  private String title() {
    String status =
        outcome.status() == Status.CONVERGED
            ? "converged"
            : "NOT CONVERGED (" + outcome.status().key() + ")";
    return Words.size(grid.box(), grid.dimensions())
        + " cells, "
        + status
        + " after "
        + Words.count(outcome.iterations(), "iteration");
  }

  private void fill(BufferedImage page, Slice slice) {
    int[] columns = slice.across.pixels().map(slice.across::sampleUnder).toArray();
    slice
        .up
        .pixels()
        .forEach(y -> {
          int row = slice.up.sampleUnder(y);
          for (int i = 0; i < columns.length; i++) {
            page.setRGB((int) slice.across.scale.first() + i, y, colour(slice.at(columns[i], row)));
          }
        });
  }

  private void annotate(Pen pen, Slice slice) {
    Scale across = slice.across.scale;
    Scale up = slice.up.scale;
    pen.frame(across, up);
    pen.below(across, up.last(), across.ticks(70, 0), grid.axisName(slice.across.number));
    pen.beside(up, across.first() - 1, -1, up.ticks(40, 0), up::label);
    pen.text(grid.axisName(slice.up.number), across.first() - 9, TOP - 20, 1);
    if (grid.dimensions() == 3) {
      int normal = 3 - slice.across.number - slice.up.number;
      pen.text(
          grid.axisName(normal)
              + " = "
              + Words.number(grid.axis(normal).centre(grid.cells(normal) / 2)),
          (across.from() + across.to()) / 2,
          TOP - 14,
          0.5);
    }
  }

  private void colourBar(BufferedImage page, Pen pen, double[] levels) {
    int left = right + 28;
    for (int y = TOP; y < bottom; y++) {
      for (int x = left; x < left + BAR; x++) {
        page.setRGB(x, y, colour(bar.value(y + 0.5)));
      }
    }
    for (double level : levels) {
      pen.draw(new Line2D.Double(left, bar.pixel(level), left + BAR, bar.pixel(level)), CONTOUR, 1);
    }
    pen.frame(new Scale(0, 1, left, left + BAR), bar);
    pen.beside(bar, left + BAR, 1, bar.ticks(Math.max(20, (bottom - TOP) / 16), 0), bar::label);
    pen.text("u", left + BAR / 2.0, TOP - 14, 0.5);
  }

  private int colour(double value) {
    return Colours.of((value - bar.low()) / (bar.high() - bar.low()));
  }
}
