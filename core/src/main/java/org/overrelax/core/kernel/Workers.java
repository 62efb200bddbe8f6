package org.overrelax.core.kernel;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Threads that take tasks as they come free, the caller among them. They spin briefly between
 * batches: a cycle has a hundred batches, some shorter than the time it takes to wake a thread.
 */
public final class Workers implements AutoCloseable {
  private static final long SPIN_NANOS = 200_000;

  private final List<Thread> helpers = new ArrayList<>();
  private volatile Batch current = new Batch(0, (_, _) -> {});
  private volatile boolean closed;

  /** One of a batch's tasks, told which worker runs it so that it can use that worker's scratch. */
  @FunctionalInterface
  public interface Task {
    void run(int index, int worker);
  }

  /** A run of consecutive planes. */
  @FunctionalInterface
  public interface Span {
    void run(int from, int to, int worker);
  }

  public Workers(int threads) {
    for (int i = 1; i < threads; i++) {
      int worker = i;
      helpers.add(Thread.ofPlatform().daemon().name("sor-worker-" + i).start(() -> help(worker)));
    }
  }

  public int count() {
    return helpers.size() + 1;
  }

  /** Returns when all the tasks have ended, and throws what one of them threw. */
  public void run(int tasks, Task task) {
    var batch = new Batch(tasks, task);
    if (tasks > 1) {
      current = batch;
      helpers.forEach(LockSupport::unpark);
    }
    batch.work(0);
    for (long since = System.nanoTime(); batch.unfinished.get() > 0; ) {
      pause(since);
    }
    Throwable failure = batch.failure;
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
  }

  /**
   * Shares out a range in equally many runs for each worker, none much shorter than {@code least}.
   */
  public void split(int from, int to, int least, Span span) {
    int each = Math.clamp((to - from) / least / count(), 1, 8);
    int runs = Math.min(to - from, each * count());
    run(runs, (i, worker) -> span.run(cut(from, to, i, runs), cut(from, to, i + 1, runs), worker));
  }

  /** An object for each worker, made when that worker first asks for it. */
  public <T> List<T> each(Supplier<T> maker) {
    return Lists.transform(
        Stream.generate(() -> Suppliers.memoize(maker::get)).limit(count()).toList(),
        Supplier::get);
  }

  /** Where run i of so many equal runs starts. */
  public static int cut(int from, int to, int i, int runs) {
    return from + (int) ((long) (to - from) * i / runs);
  }

  private void help(int worker) {
    while (!closed) {
      Batch batch = current;
      batch.work(worker);
      for (long since = System.nanoTime(); current == batch && !closed; ) {
        pause(since);
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the compiler's threads have the core.
  private static void pause(long since) {
    if (System.nanoTime() - since < SPIN_NANOS) {
      Thread.yield();
    } else {
      LockSupport.park();
    }
  }

  @Override
  public void close() {
    closed = true;
    helpers.forEach(LockSupport::unpark);
  }

  private static final class Batch {
    final Thread caller = Thread.currentThread();
    final AtomicInteger taken = new AtomicInteger();
    final AtomicInteger unfinished;
    final int tasks;
    final Task task;
    volatile @Nullable Throwable failure;

    Batch(int tasks, Task task) {
      this.tasks = tasks;
      this.task = task;
      unfinished = new AtomicInteger(tasks);
    }

    void work(int worker) {
      for (int index; (index = taken.getAndIncrement()) < tasks; ) {
        try {
          task.run(index, worker);
        } catch (RuntimeException | Error e) {
          failure = e;
        }
        if (unfinished.decrementAndGet() == 0 && worker != 0) {
          LockSupport.unpark(caller);
        }
      }
    }
  }
}
