package org.overrelax.core.level;

import java.lang.foreign.MemorySegment;

/** Something kept by plane, that parts fetch from each other. */
public interface Cargo {
  /** One of this part's own planes. */
  MemorySegment bytes(int plane);

  /** Takes in a plane of the overlap. The bytes are valid only during the call. */
  void accept(int plane, MemorySegment bytes);

  /**
   * Asks for the planes within so many of this part's own.
   *
   * @param held how many of those, from the slab outward, every part has already
   */
  record Request(Cargo cargo, Window window, int reach, int held) {
    public Request(Cargo cargo, Window window, int reach) {
      this(cargo, window, reach, 0);
    }
  }
}
