package org.overrelax.standalone;

import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Outbox;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.SolverServiceGrpc;
import org.overrelax.proto.v1.ToSolver;

/**
 * Keeps a solver's one stream open. It has a thread of its own, so heartbeats go on through the
 * longest sweep.
 */
record Uplink(Connection connection, Duration heartbeat, Listener listener) implements Runnable {
  static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

  /** The solver's side of the stream. Its methods must not block. */
  interface Listener {
    /** A stream has been opened, and is owed a hello. */
    void opened(Outbox<FromSolver> stream);

    /** Throwing a status ends the stream. */
    void received(Outbox<FromSolver> stream, ToSolver message);

    void heartbeat();

    void broken(Status why);

    /** No stream will be opened again, because of a refusal or a fault. */
    void ended(RuntimeException why);
  }

  @Override
  public void run() {
    try {
      while (true) {
        connection.call(FOREVER, this::serve);
      }
    } catch (RuntimeException e) {
      listener.ended(e);
    }
  }

  /** Returns when a stream that worked has broken, so that the next is tried with no pause. */
  private Status serve(Channel channel) {
    var stream = new Stream();
    var _ =
        SolverServiceGrpc.newStub(channel).withOnReadyThreshold(Protocol.READY_BYTES).serve(stream);
    listener.opened(stream.outbox());
    Status end;
    try {
      while ((end = stream.end.poll(heartbeat.toNanos(), TimeUnit.NANOSECONDS)) == null) {
        listener.heartbeat();
      }
    } catch (InterruptedException e) {
      end = Status.ABORTED.withCause(e);
    }
    stream.outbox().close(Status.CANCELLED);
    listener.broken(end);
    if (!stream.worked) {
      throw end.asRuntimeException();
    }
    return end;
  }

  private final class Stream implements ClientResponseObserver<FromSolver, ToSolver> {
    final BlockingQueue<Status> end = new ArrayBlockingQueue<>(1);
    volatile boolean worked;
    private volatile @Nullable Outbox<FromSolver> outbox;

    Outbox<FromSolver> outbox() {
      return Objects.requireNonNull(outbox);
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<FromSolver> requests) {
      outbox = new Outbox<>(requests);
    }

    @Override
    public void onNext(ToSolver message) {
      worked = true;
      try {
        listener.received(outbox(), message);
      } catch (StatusRuntimeException damage) {
        outbox().close(damage.getStatus());
      }
    }

    @Override
    public void onError(Throwable cause) {
      var _ = end.offer(Status.fromThrowable(cause));
    }

    @Override
    public void onCompleted() {
      var _ = end.offer(Status.UNAVAILABLE);
    }
  }
}
