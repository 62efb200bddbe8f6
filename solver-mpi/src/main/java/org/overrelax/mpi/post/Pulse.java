package org.overrelax.mpi.post;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import org.overrelax.mpi.binding.MpiException;

/**
 * Heartbeats around the ring of ranks: each watches the one before it, so a frozen rank is reported
 * once. Silence is counted in this rank's own ticks, not by the clock, so a job that the batch
 * system suspends whole and resumes is not taken for dead.
 */
final class Pulse {
  /** Heartbeats outlive every attempt. */
  private static final long ALWAYS = Long.MAX_VALUE;

  private static final long TICKS_PER_BEAT = Duration.ofMillis(250).dividedBy(Post.COURIER_PERIOD);
  private static final MemorySegment LAST_BEAT = Arena.global().allocate(1);

  private final Transfers transfers;
  private final int watcher;
  private final int watched;
  private final Duration patience;
  private long ticks;
  private long lastHeard;
  private boolean beating = true;
  private boolean watching = true;

  Pulse(Transfers transfers, int rank, int size, Duration patience) {
    this.transfers = transfers;
    this.patience = patience;
    watcher = (rank + 1) % size;
    watched = (rank + size - 1) % size;
  }

  /** Throws if the watched rank has been silent too long. */
  void tick() {
    if (++ticks % TICKS_PER_BEAT == 0 && beating) {
      transfers.send(watcher, ALWAYS, Topic.PULSE, MemorySegment.NULL, () -> {});
    }
    Letter beat = transfers.take(watched, ALWAYS, Topic.PULSE);
    if (beat != null) {
      lastHeard = ticks;
      watching = beat.open().length == 0;
    }
    if (watching && ticks - lastHeard > patience.dividedBy(Post.COURIER_PERIOD)) {
      throw new MpiException(
          "rank %d has been silent for %d s: it is frozen, dead or cut off"
              .formatted(watched, patience.toSeconds()));
    }
  }

  void stop() {
    beating = false;
    transfers.send(watcher, ALWAYS, Topic.PULSE, LAST_BEAT, () -> {});
  }

  /** False once the watched rank has stopped on purpose. */
  boolean isWatching() {
    return watching;
  }
}
