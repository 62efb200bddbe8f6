package org.overrelax.core.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Scan;

/** A line for each row of cells, with every digit that reading it back exactly takes. */
final class CsvWriter {
  private CsvWriter() {}

  static void write(Subject subject, OutputStream out) throws IOException {
    Box box = subject.grid().box();
    var text = new StringBuilder();
    Scan.over(
        subject.u(),
        box,
        (piece, values, count) -> {
          text.setLength(0);
          for (int i = 0; i < count; i++) {
            text.append(values[i]).append((piece.x() + i + 1) % box.nx() == 0 ? '\n' : ',');
          }
          out.write(text.toString().getBytes(StandardCharsets.US_ASCII));
        });
  }
}
