package org.overrelax.standalone;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Timing;

/**
 * A crew that may use only a share of its threads' time. Between rounds it sleeps off the CPU time
 * that the process's threads have used, so to the fleet it is simply a slower machine.
 */
public final class LentCrew implements Crew {
  /** Unused time that may be made up later. Any more would let a lightly loaded crew look fast. */
  private static final long SLACK_NANOS = 1_000_000;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Semaphore alarm = new Semaphore(0);
  private final Crew crew;
  private final DoubleSupplier share;
  private int processors;
  private long charged;
  private long due;
  private long sleptInRounds;

  /** The share, above 0 and at most 1, is asked for at each round. */
  public LentCrew(Crew crew, DoubleSupplier share) {
    this.crew = crew;
    this.share = share;
  }

  @Override
  public Resources resources() {
    return crew.resources();
  }

  /** At full speed, as a small share would draw it out for minutes. */
  @Override
  public void warmUp(Duration allowed) {
    crew.warmUp(allowed);
  }

  /** Sending and receiving take CPU time too, so the link is slower for a small share. */
  @Override
  public Link link(Exchange rehearsal, Duration allowed) {
    startCounting();
    return crew.link(new PacedExchange(rehearsal), allowed);
  }

  @Override
  public double speed() {
    return crew.speed() * share.getAsDouble();
  }

  @Override
  public Solved solve(Attempt attempt) {
    startCounting();
    Solved solved =
        crew.solve(
            new Attempt(
                attempt.job(),
                new PacedExchange(attempt.exchange()),
                attempt.inputs(),
                attempt.resume(),
                new ProgressHook(
                    attempt.monitor(),
                    progress -> {
                      pace();
                      resume();
                      attempt.monitor().progress(progress);
                    })));
    return new Solved(
        solved.outcome(), corrected(solved.timing()), solved.solution(), solved.release());
  }

  /** The crew took its sleep for waiting, but a slower machine would have been computing. */
  private Timing corrected(Timing timing) {
    double slept = Math.min(sleptInRounds / 1e9, timing.communication());
    return new Timing(
        timing.read(),
        timing.setup(),
        timing.solve(),
        timing.compute() + slept,
        timing.communication() - slept,
        timing.idle());
  }

  @Override
  public double unevenness() {
    return crew.unevenness();
  }

  @Override
  public void abort() {
    alarm.release(Integer.MAX_VALUE / 2 - alarm.availablePermits());
    crew.abort();
  }

  private void startCounting() {
    alarm.drainPermits();
    processors = crew.resources().threads();
    charged = cpuNanos();
    due = System.nanoTime();
    sleptInRounds = 0;
  }

  private void pace() {
    long used = cpuNanos();
    due += (long) (Math.max(0, used - charged) / (share.getAsDouble() * processors));
    charged = used;
    try {
      var _ = alarm.tryAcquire(due - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void paceInRound() {
    long start = System.nanoTime();
    pace();
    sleptInRounds += System.nanoTime() - start;
  }

  /** Time spent waiting for others earns nothing, as on a slow machine. */
  private void resume() {
    due = Math.max(due, System.nanoTime() - SLACK_NANOS);
  }

  /** Threads are counted to the nanosecond, where the process's own clock moves in 10 ms steps. */
  private long cpuNanos() {
    long sum = 0;
    for (long nanos : threads.getThreadCpuTime(threads.getAllThreadIds())) {
      sum += Math.max(0, nanos);
    }
    return sum;
  }

  private final class PacedExchange implements Exchange {
    private final Exchange exchange;

    PacedExchange(Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public Slabs slabs() {
      return exchange.slabs();
    }

    @Override
    public int self() {
      return exchange.self();
    }

    @Override
    public Link link() {
      return exchange.link();
    }

    @Override
    public Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally) {
      paceInRound();
      Round round = exchange.start(outgoing, senders, tally);
      return () -> {
        paceInRound();
        Arrivals arrivals = round.finish();
        resume();
        paceInRound();
        return arrivals;
      };
    }
  }
}
