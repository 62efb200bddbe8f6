package org.overrelax.core.picture;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.function.DoubleFunction;

/** Draws lines, text and axes on a white page. */
final class Pen {
  static final Color INK = new Color(0x222222);
  static final int TICK = 5;

  private final Graphics2D graphics;

  Pen(BufferedImage page) {
    graphics = page.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, page.getWidth(), page.getHeight());
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
  }

  void draw(Shape shape, Color colour, float width) {
    graphics.setColor(colour);
    // Snapping to pixels keeps straight lines crisp, but would make curves ragged.
    graphics.setRenderingHint(
        RenderingHints.KEY_STROKE_CONTROL,
        shape instanceof Path2D
            ? RenderingHints.VALUE_STROKE_PURE
            : RenderingHints.VALUE_STROKE_NORMALIZE);
    graphics.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(shape);
  }

  /** Text centred on y. It starts at x if {@code align} is 0, and ends there if it is 1. */
  void text(String text, double x, double y, double align) {
    var metrics = graphics.getFontMetrics();
    graphics.setColor(INK);
    graphics.drawString(
        text,
        (float) (x - align * metrics.stringWidth(text)),
        (float) (y + (metrics.getAscent() - metrics.getDescent()) / 2.0));
  }

  void frame(Scale across, Scale up) {
    draw(
        new Rectangle2D.Double(
            across.first() - 1,
            up.first() - 1,
            across.last() - across.first() + 1,
            up.last() - up.first() + 1),
        INK,
        1);
  }

  /** Ticks and a name under a frame's lower edge. */
  void below(Scale scale, double y, double[] ticks, String name) {
    for (double tick : ticks) {
      draw(new Line2D.Double(scale.pixel(tick), y, scale.pixel(tick), y + TICK), INK, 1);
      text(scale.label(tick), scale.pixel(tick), y + 16, 0.5);
    }
    text(name, (scale.from() + scale.to()) / 2, y + 36, 0.5);
  }

  /** Ticks on a frame's left edge if {@code side} is -1, or its right edge if it is 1. */
  void beside(Scale scale, double x, int side, double[] ticks, DoubleFunction<String> label) {
    for (double tick : ticks) {
      draw(new Line2D.Double(x, scale.pixel(tick), x + side * TICK, scale.pixel(tick)), INK, 1);
      text(label.apply(tick), x + side * (TICK + 4), scale.pixel(tick), side < 0 ? 1 : 0);
    }
  }
}
