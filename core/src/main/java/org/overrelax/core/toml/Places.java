package org.overrelax.core.toml;

import com.google.common.base.CharMatcher;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Words;

/** What regions and probes share: a name for the report, and points on the grid. */
final class Places {
  private static final int LONGEST_NAME = 100;

  private Places() {}

  static String name(Entry entry) {
    String name = entry.key();
    if (name.isBlank()
        || name.length() > LONGEST_NAME
        || CharMatcher.javaIsoControl().matchesAnyOf(name)) {
      throw entry.fault("a name has from 1 to " + LONGEST_NAME + " printable characters");
    }
    return name;
  }

  static double[] point(Entry entry, Grid grid) {
    double[] point = entry.numbers(grid.dimensions());
    for (int a = 0; a < point.length; a++) {
      Axis axis = grid.axis(a);
      if (!axis.reaches(point[a])) {
        throw entry.fault(
            "%s = %s is outside the grid, which runs from %s to %s"
                .formatted(
                    grid.axisName(a),
                    Words.number(point[a], 10),
                    Words.number(axis.face(0), 10),
                    Words.number(axis.face(axis.cells()), 10)));
      }
    }
    return point;
  }
}
