package org.overrelax.server.schedule;

import com.google.errorprone.annotations.FormatMethod;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/** Builds the errors that callers are shown. */
final class Refusal {
  private Refusal() {}

  @FormatMethod
  static StatusRuntimeException of(Status status, String format, Object... arguments) {
    return status.withDescription(String.format(format, arguments)).asRuntimeException();
  }
}
