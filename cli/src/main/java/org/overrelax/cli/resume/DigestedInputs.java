package org.overrelax.cli.resume;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.overrelax.core.job.PlaneSource;

/** Inputs that are summed up as they are read in order, so that changed ones resume nothing. */
final class DigestedInputs implements PlaneSource {
  private final PlaneSource inputs;
  private final byte[] block = new byte[16 << 10];

  // Two polynomials make 64 bits, at a tenth of the cost of a cryptographic hash.
  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();

  DigestedInputs(PlaneSource inputs) {
    this.inputs = inputs;
  }

  @Override
  public void read(int plane, MemorySegment into) {
    inputs.read(plane, into);
    for (long done = 0; done < into.byteSize(); done += block.length) {
      int length = (int) Math.min(block.length, into.byteSize() - done);
      MemorySegment.copy(into, ValueLayout.JAVA_BYTE, done, block, 0, length);
      high.update(block, 0, length);
      low.update(block, 0, length);
    }
  }

  String digest() {
    return Long.toHexString(high.getValue() << Integer.SIZE | low.getValue());
  }
}
