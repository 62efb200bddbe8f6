package org.overrelax.core.exchange;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Set;

/**
 * One part's view of all the parts of a job. A part is a process with a slab: a standalone solver,
 * or one rank of a cluster. Every part takes the same rounds in the same order, from one thread.
 *
 * <p>An exchange ends an attempt by throwing an unchecked exception, which the methods let through.
 */
public interface Exchange {
  Slabs slabs();

  /** Which of the slabs is this part's. */
  int self();

  Link link();

  /**
   * Starts a round, which must be finished before the next one starts.
   *
   * @param outgoing by receiver, all that this part owes it: native memory, never empty, left
   *     untouched until the round has finished. A part sends nothing to itself
   * @param senders exactly the parts that send to this one in this round
   * @param tally this part's numbers, to be combined with those of all the others
   */
  Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally);

  /** A round under way. The caller may compute before it finishes it. */
  @FunctionalInterface
  interface Round {
    Arrivals finish();
  }

  /**
   * What a round brought.
   *
   * @param payloads by sender; on or off the heap, and valid until the next round starts
   * @param total the tallies of all the parts, combined
   */
  record Arrivals(Map<Integer, MemorySegment> payloads, Tally total) {}
}
