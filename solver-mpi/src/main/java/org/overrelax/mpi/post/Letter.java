package org.overrelax.mpi.post;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.overrelax.mpi.binding.Buffers;

/** A message that has arrived. Closing it frees its body. */
public record Letter(int sender, MemorySegment body) implements AutoCloseable {
  /** Copies the body to the heap, and closes the letter. */
  public byte[] open() {
    byte[] bytes = body.toArray(JAVA_BYTE);
    close();
    return bytes;
  }

  @Override
  public void close() {
    Buffers.free(body);
  }
}
