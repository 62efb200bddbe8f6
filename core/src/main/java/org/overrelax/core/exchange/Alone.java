package org.overrelax.core.exchange;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Set;

/** The exchange of a part that owns every plane. */
public record Alone(int planes) implements Exchange {
  @Override
  public Slabs slabs() {
    return Slabs.equal(planes, 1);
  }

  @Override
  public int self() {
    return 0;
  }

  @Override
  public Link link() {
    return Link.FREE;
  }

  @Override
  public Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally) {
    return () -> new Arrivals(Map.of(), tally);
  }
}
