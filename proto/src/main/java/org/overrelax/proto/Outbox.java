package org.overrelax.proto;

import io.grpc.Status;
import io.grpc.SynchronizationContext;
import io.grpc.stub.CallStreamObserver;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;

/**
 * The sending end of a stream, for any number of threads. It never blocks, and takes messages from
 * their iterators only as fast as the network takes them.
 */
public final class Outbox<T> {
  private final CallStreamObserver<T> stream;
  private final SynchronizationContext serial =
      new SynchronizationContext((_, e) -> close(Status.fromThrowable(e)));
  private final Queue<Iterator<T>> queue = new ArrayDeque<>();
  private boolean closed;

  /** Must be made while gRPC still lets the stream's handlers be set. */
  public Outbox(CallStreamObserver<T> stream) {
    this.stream = stream;
    stream.setOnReadyHandler(() -> serial.execute(this::drain));
  }

  public void send(T message) {
    send(List.of(message).iterator());
  }

  /** No other message comes between these. */
  public void send(Iterator<T> messages) {
    serial.execute(() -> {
      if (!closed) {
        queue.add(messages);
        drain();
      }
    });
  }

  /** Drops what is still queued. */
  public void close(Status why) {
    serial.execute(() -> {
      if (!closed) {
        closed = true;
        queue.clear();
        stream.onError(why.asRuntimeException());
      }
    });
  }

  private void drain() {
    while (!queue.isEmpty() && stream.isReady()) {
      if (queue.element().hasNext()) {
        stream.onNext(queue.element().next());
      } else {
        queue.remove();
      }
    }
  }
}
