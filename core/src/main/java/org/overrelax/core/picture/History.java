package org.overrelax.core.picture;

import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.stream.DoubleStream;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Progress;

/** Plots the estimated error, on a logarithmic scale, against the iteration. */
final class History {
  static final int HEIGHT = 140;

  private static final Color CURVE = new Color(0x2c728e);
  private static final Color GOAL = new Color(0xd9822b);
  private static final Color RULE = new Color(0xe6e6e6);

  private History() {}

  static void draw(Pen pen, Outcome outcome, int left, int right, int top) {
    List<Progress> checks =
        outcome.history().stream().filter(check -> isPlottable(check.residual())).toList();
    double goal = checks.isEmpty() ? 0 : checks.getLast().goal();
    var decades =
        DoubleStream.concat(checks.stream().mapToDouble(Progress::residual), DoubleStream.of(goal))
            .filter(History::isPlottable)
            .map(Math::log10)
            .summaryStatistics();
    var across = new Scale(0, Math.max(1, outcome.iterations()), left, right);
    var up =
        checks.isEmpty()
            ? new Scale(-1, 0, top + HEIGHT, top)
            : new Scale(
                Math.floor(decades.getMin() - 0.1),
                Math.ceil(decades.getMax() + 0.1),
                top + HEIGHT,
                top);
    double[] ticks = up.ticks(20, 1);
    for (double tick : ticks) {
      pen.draw(new Line2D.Double(left, up.pixel(tick), right, up.pixel(tick)), RULE, 1);
    }
    pen.frame(across, up);
    pen.beside(up, left - 1, -1, ticks, decade -> "1e" + Math.round(decade));
    pen.below(across, top + HEIGHT, across.ticks(70, 1), "iteration");
    pen.text("estimated error", left, top - 14, 0);
    if (isPlottable(goal)) {
      double y = up.pixel(Math.log10(goal));
      pen.draw(new Line2D.Double(left, y, right, y), GOAL, 1);
      pen.text("goal", right + 8, y, 0);
    }
    var curve = new Path2D.Double();
    for (Progress check : checks) {
      double x = across.pixel(check.iteration());
      double y = up.pixel(Math.log10(check.residual()));
      if (curve.getCurrentPoint() == null) {
        curve.moveTo(x, y);
      }
      curve.lineTo(x, y);
      pen.draw(new Ellipse2D.Double(x - 1, y - 1, 2, 2), CURVE, 3);
    }
    pen.draw(curve, CURVE, 2);
  }

  private static boolean isPlottable(double error) {
    return error > 0 && Double.isFinite(error);
  }
}
