package org.overrelax.core.report;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Scan;

/** The hash by which two solutions are compared. */
public final class Fingerprint {
  private Fingerprint() {}

  /** SHA-256, in hex, of the solution as little-endian doubles in array order. */
  public static String of(Result result) {
    var hasher = Hashing.sha256().newHasher();
    var bytes = ByteBuffer.allocate(Scan.PIECE * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    Scan.over(
        result.solution(),
        result.job().grid().box(),
        (_, values, count) -> {
          bytes.asDoubleBuffer().put(values, 0, count);
          hasher.putBytes(bytes.array(), 0, count * Double.BYTES);
        });
    return hasher.hash().toString();
  }
}
