package org.overrelax.mpi.post;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.overrelax.mpi.binding.Mpi;

/**
 * One rank's end of the cluster's messaging. A thread that waits for a letter polls MPI itself, so
 * a round costs no switch of threads. A courier thread polls too, so that transfers and heartbeats
 * go on while the rank computes.
 */
public final class Post implements AutoCloseable {
  static final Duration COURIER_PERIOD = Duration.ofMillis(5);

  private static final long YIELD_NANOS = MILLISECONDS.toNanos(2);
  private static final long TRANSFER_NAP_NANOS = MICROSECONDS.toNanos(20);
  private static final long LONGEST_NAP_NANOS = MILLISECONDS.toNanos(10);

  private final Mpi mpi;
  private final Thread courier;

  @GuardedBy("this")
  private final Transfers transfers;

  @GuardedBy("this")
  private final Pulse pulse;

  private volatile boolean closed;

  /** Takes over {@code mpi}, and ends the whole job if a rank is silent beyond {@code patience}. */
  public Post(Mpi mpi, Duration patience) {
    this.mpi = mpi;
    transfers = new Transfers(mpi);
    pulse = new Pulse(transfers, mpi.rank(), mpi.size(), patience);
    courier = Thread.ofPlatform().name("mpi-courier").daemon().start(this::doRounds);
  }

  public int rank() {
    return mpi.rank();
  }

  public int size() {
    return mpi.size();
  }

  /** Opens an attempt's mailbox. Letters of earlier attempts are dropped from now on. */
  public synchronized Mailbox open(long attempt) {
    transfers.discardBefore(attempt);
    return new Mailbox(this, attempt);
  }

  synchronized void send(int to, long attempt, Topic topic, MemorySegment body, Runnable whenSent) {
    transfers.send(to, attempt, topic, body, whenSent);
  }

  synchronized @Nullable Letter take(int from, long attempt, Topic topic) {
    return transfers.take(from, attempt, topic);
  }

  /**
   * Polls until there is an answer. A long wait naps for a small share of its length so far: an
   * idle rank leaves its core alone, and no wait ends much later than it could.
   */
  <T> T await(Supplier<@Nullable T> poll) {
    long start = System.nanoTime();
    for (T answer = poll.get(); ; ) {
      if (answer != null) {
        return answer;
      }
      boolean transferring = pump();
      answer = poll.get();
      if (answer == null) {
        pause(System.nanoTime() - start, transferring);
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The awaited rank or the compiler may need this core.
  private static void pause(long waited, boolean transferring) {
    if (waited < YIELD_NANOS) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(
          transferring ? TRANSFER_NAP_NANOS : Math.min(waited / 64, LONGEST_NAP_NANOS));
    }
  }

  /** Waits until this rank's letters have left its memory. */
  void flush() {
    await(() -> isSending() ? null : this);
  }

  private synchronized boolean isSending() {
    return transfers.isSending();
  }

  private synchronized boolean pump() {
    try {
      transfers.pump();
    } catch (RuntimeException | OutOfMemoryError e) {
      abort(e);
    }
    return transfers.isSending() || transfers.isReceiving();
  }

  private void doRounds() {
    while (!closed) {
      LockSupport.parkNanos(COURIER_PERIOD.toNanos());
      tick();
    }
  }

  private synchronized void tick() {
    try {
      transfers.pump();
      pulse.tick();
    } catch (RuntimeException | OutOfMemoryError e) {
      abort(e);
    }
  }

  /** With a letter lost or a rank gone, no later exchange could be trusted to end. */
  private void abort(Throwable cause) {
    System.err.println("sor: " + cause.getMessage() + "; ending the MPI job");
    mpi.abort(1);
  }

  /** Every rank must close, from the thread that started MPI. */
  @Override
  public void close() {
    synchronized (this) {
      pulse.stop();
    }
    await(() -> hasPulse() ? null : this);
    flush();
    closed = true;
    Uninterruptibles.joinUninterruptibly(courier);
    synchronized (this) {
      transfers.close();
      mpi.close();
    }
  }

  private synchronized boolean hasPulse() {
    return pulse.isWatching();
  }
}
