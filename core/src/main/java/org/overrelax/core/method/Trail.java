package org.overrelax.core.method;

import java.util.ArrayList;
import java.util.List;
import org.overrelax.core.job.Progress;

/** A job's convergence checks: the latest, and the others thinned to an even spread. */
final class Trail {
  private static final int LONGEST = 256;

  private final List<Progress> checks = new ArrayList<>();

  List<Progress> checks() {
    return List.copyOf(checks);
  }

  void add(Progress progress) {
    if (checks.size() == LONGEST) {
      int closest = 1;
      for (int i = 2; i < LONGEST - 1; i++) {
        closest = gap(i) < gap(closest) ? i : closest;
      }
      checks.remove(closest);
    }
    checks.add(progress);
  }

  private int gap(int check) {
    return checks.get(check + 1).iteration() - checks.get(check - 1).iteration();
  }
}
