package org.overrelax.core.problem;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.Arrays;

/** The cells along one direction, equal or stretched. */
public final class Axis {
  private final double[] widths;
  private final double[] faces;
  private final boolean uniform;

  private Axis(double origin, double[] widths) {
    if (widths.length == 0 || !Arrays.stream(widths).allMatch(w -> w > 0 && Double.isFinite(w))) {
      throw new BadInputException("an axis needs at least one cell, each of positive width");
    }
    if (!Double.isFinite(origin)) {
      throw new BadInputException("an axis needs a finite origin, not " + origin);
    }
    this.widths = widths;
    faces = new double[widths.length + 1];
    uniform = Arrays.stream(widths).allMatch(width -> width == widths[0]);
    faces[0] = origin;
    for (int i = 1; i < faces.length; i++) {
      faces[i] = uniform ? origin + i * widths[0] : faces[i - 1] + widths[i - 1];
    }
  }

  public static Axis uniform(double origin, int cells, double width) {
    Grid.requirePossible(cells);
    double[] widths = new double[cells];
    Arrays.fill(widths, width);
    return new Axis(origin, widths);
  }

  public static Axis stretched(double origin, double[] widths) {
    return new Axis(origin, widths.clone());
  }

  public int cells() {
    return widths.length;
  }

  public double width(int cell) {
    return widths[cell];
  }

  public ImmutableDoubleArray widths() {
    return ImmutableDoubleArray.copyOf(widths);
  }

  /** The coordinate of the face below a cell; {@code face(cells())} is the axis's far end. */
  public double face(int cell) {
    return faces[cell];
  }

  public double centre(int cell) {
    return faces[cell] + widths[cell] / 2;
  }

  public double length() {
    return faces[cells()] - faces[0];
  }

  public boolean isUniform() {
    return uniform;
  }

  /** The cell that holds a coordinate, or the nearest one. A face belongs to the cell above it. */
  public int cellAt(double coordinate) {
    int found = Arrays.binarySearch(faces, coordinate + 0.0);
    return Math.clamp(found >= 0 ? found : -found - 2, 0, cells() - 1);
  }

  /** Whether a coordinate lies between the axis's ends, but for rounding. */
  public boolean reaches(double coordinate) {
    return coordinate >= faces[0] - slack(0) && coordinate <= faces[cells()] + slack(cells() - 1);
  }

  /** How far a typed coordinate may miss a cell's face or centre and still mean it. */
  public double slack(int cell) {
    return 1e-6 * widths[cell];
  }
}
