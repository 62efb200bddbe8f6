package org.overrelax.server.api;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.overrelax.core.problem.BadInputException;

/** Turns an answer or an exception into the end of a unary call. */
final class Replies {
  private static final Logger LOG = Logger.getLogger("overrelax");

  private Replies() {}

  @FunctionalInterface
  interface Answer<T> {
    T get() throws IOException, InterruptedException;
  }

  static <T> void reply(StreamObserver<T> caller, Answer<T> answer) {
    T value;
    try {
      value = answer.get();
    } catch (IOException | InterruptedException | RuntimeException e) {
      caller.onError(statusOf(e).asRuntimeException());
      return;
    }
    caller.onNext(value);
    caller.onCompleted();
  }

  private static Status statusOf(Exception fault) {
    if (fault instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
      return Status.UNAVAILABLE.withDescription("it is stopping");
    }
    return switch (fault) {
      case StatusRuntimeException refusal -> refusal.getStatus();
      case BadInputException _ -> Status.INVALID_ARGUMENT.withDescription(fault.getMessage());
      case IOException _ ->
          Status.FAILED_PRECONDITION.withDescription("on the coordinator's disk: " + fault);
      default -> {
        LOG.log(Level.SEVERE, "a call met a fault", fault);
        yield Status.ABORTED.withDescription("the coordinator met a fault: " + fault);
      }
    };
  }
}
