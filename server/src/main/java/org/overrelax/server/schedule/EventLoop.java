package org.overrelax.server.schedule;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.grpc.Status;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The one thread that may touch the scheduler's state. */
public final class EventLoop implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger("overrelax");

  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().name("scheduler").daemon().factory());

  /** After a close, the event is dropped. */
  public void post(Runnable event) {
    try {
      thread.execute(logged(event));
    } catch (RejectedExecutionException e) {
      LOG.log(Level.FINE, "an event came after the end", e);
    }
  }

  /** Waits for the answer, and throws what the question threw. */
  @CanIgnoreReturnValue
  public <T> T call(Callable<T> question) throws IOException {
    try {
      return thread.submit(question).get();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    } catch (InterruptedException | RejectedExecutionException | CancellationException e) {
      throw Status.UNAVAILABLE.withDescription("it is stopping").asRuntimeException();
    }
  }

  /** Missed ticks are not made up, so a pause of this process is not taken for others' silence. */
  public void every(double seconds, Runnable tick) {
    long nanos = (long) (seconds * 1e9);
    var _ = thread.scheduleWithFixedDelay(logged(tick), nanos, nanos, TimeUnit.NANOSECONDS);
  }

  private Runnable logged(Runnable event) {
    return () -> {
      try {
        event.run();
      } catch (RuntimeException e) {
        LOG.log(thread.isShutdown() ? Level.FINE : Level.SEVERE, "the scheduler met a fault", e);
      }
    };
  }

  @Override
  public void close() {
    thread.shutdownNow().forEach(waiting -> ((Future<?>) waiting).cancel(false));
    thread.close();
  }
}
