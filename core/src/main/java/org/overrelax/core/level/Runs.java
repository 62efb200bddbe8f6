package org.overrelax.core.level;

import java.util.Arrays;

/** Finds runs of equal values, which let set-up work once for a stretch of one material. */
public final class Runs {
  /** A shorter run is not worth the search. It is also how far to go before searching again. */
  public static final int SHORTEST = 32;

  /** A longer search would be wasted whenever another array's run proves short. */
  private static final int LONGEST = 512;

  private Runs() {}

  /** How many values from one on are equal, up to a limit, or 0 if that is too few. */
  public static int length(double[] values, int from, int limit) {
    if (limit < SHORTEST || Double.compare(values[from], values[from + SHORTEST - 1]) != 0) {
      return 0;
    }
    int end = from + Math.min(limit, LONGEST);
    int same = Arrays.mismatch(values, from, end - 1, values, from + 1, end);
    return same < 0 ? end - from : same + 1 < SHORTEST ? 0 : same + 1;
  }
}
