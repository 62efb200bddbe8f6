package org.overrelax.server.schedule;

import com.google.errorprone.annotations.FormatMethod;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.Locale;

/** Builds the errors that callers are shown. */
final class Refusal {
  private Refusal() {}

  @FormatMethod
  static StatusRuntimeException of(Status status, String format, Object... arguments) {
    return status.withDescription(String.format(format, arguments)).asRuntimeException();
  }

  static String size(long bytes) {
    return bytes < 1e9
        ? String.format(Locale.ROOT, "%.1f MB", bytes / 1e6)
        : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
  }
}
