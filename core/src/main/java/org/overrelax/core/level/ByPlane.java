package org.overrelax.core.level;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * An object for each plane of a window, and for the plane just beyond each end. Threads may set
 * different planes at once.
 */
public final class ByPlane<T> {
  private final int origin;
  private final List<T> items;

  public ByPlane(Window window, T absent) {
    origin = window.first() - 1;
    items = new ArrayList<>(Collections.nCopies(window.end() + 1 - origin, absent));
  }

  public T get(int plane) {
    return items.get(plane - origin);
  }

  public void set(int plane, T item) {
    items.set(plane - origin, item);
  }

  public Cargo cargo(Function<T, MemorySegment> writer, Function<MemorySegment, T> reader) {
    return new Cargo() {
      @Override
      public MemorySegment bytes(int plane) {
        return writer.apply(get(plane));
      }

      @Override
      public void accept(int plane, MemorySegment bytes) {
        set(plane, reader.apply(bytes));
      }
    };
  }
}
