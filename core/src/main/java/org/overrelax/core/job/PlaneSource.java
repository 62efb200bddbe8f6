package org.overrelax.core.job;

import java.lang.foreign.MemorySegment;

/** Records of one size, one for each plane of a job: its inputs, its state or its solution. */
@FunctionalInterface
public interface PlaneSource {
  /** Fills {@code into}, which is exactly one record long and may be on or off the heap. */
  void read(int plane, MemorySegment into);
}
