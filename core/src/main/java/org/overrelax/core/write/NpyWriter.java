package org.overrelax.core.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.overrelax.core.problem.Grid;

/** NumPy's .npy, version 1.0. */
final class NpyWriter {
  /** The magic word, the version, and a header length (118) that starts the data at byte 128. */
  private static final byte[] PREAMBLE = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, 118, 0};

  private NpyWriter() {}

  static void write(Subject subject, OutputStream out) throws IOException {
    Grid grid = subject.grid();
    String shape =
        (grid.dimensions() == 3 ? grid.cells(2) + ", " : "") + grid.cells(1) + ", " + grid.cells(0);
    String header = "{'descr': '<f8', 'fortran_order': False, 'shape': (" + shape + "), }";
    out.write(PREAMBLE);
    out.write(
        (header + " ".repeat(117 - header.length()) + "\n").getBytes(StandardCharsets.US_ASCII));
    Samples.doubles(subject.u(), grid.box()).write(out, ByteOrder.LITTLE_ENDIAN);
  }
}
