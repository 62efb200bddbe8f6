package org.overrelax.core.report;

import com.google.common.hash.Funnels;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.write.Samples;

/** The hash by which two solutions are compared. */
public final class Fingerprint {
  private Fingerprint() {}

  /** SHA-256, in hex, of the solution as little-endian doubles in array order. */
  public static String of(Result result) {
    return of(result.solution(), result.job().grid().box());
  }

  /** The same for a part of a solution. */
  public static String of(Field solution, Box part) {
    var hasher = Hashing.sha256().newHasher();
    try {
      Samples.doubles(solution, part)
          .write(Funnels.asOutputStream(hasher), ByteOrder.LITTLE_ENDIAN);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hasher.hash().toString();
  }
}
