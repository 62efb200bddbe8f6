package org.overrelax.core.write;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Scan;
import org.overrelax.core.toml.ProblemFile;

/** The files that a solution goes to. Each is written whole or not at all. */
public final class Outputs {
  private final List<Path> files;

  /** Throws {@link BadInputException} if one could not be written, so call it before solving. */
  public Outputs(List<Path> files) {
    this.files = List.copyOf(files);
    for (Path file : files) {
      if (!file.toString().endsWith(".npy")
          || !Files.isWritable(file.toAbsolutePath().resolveSibling(""))) {
        throw new BadInputException(file + " is not a .npy file in a writable folder");
      }
    }
  }

  /** Without its source, a result is written with all that it holds itself. */
  public void write(Result result, Optional<ProblemFile> source) {
    var grid = result.job().grid();
    String shape =
        (grid.dimensions() == 3 ? grid.cells(2) + ", " : "") + grid.cells(1) + ", " + grid.cells(0);
    String header =
        "\u0093NUMPY\1\0v\0%-117s\n"
            .formatted("{'descr': '<f8', 'fortran_order': False, 'shape': (" + shape + "), }");
    var bytes = ByteBuffer.allocate(Scan.PIECE * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (Path file : files) {
      Path part = Path.of(file + ".part");
      try {
        try (var out = Files.newOutputStream(part)) {
          out.write(header.getBytes(StandardCharsets.ISO_8859_1));
          Scan.over(
              result.solution(),
              grid.box(),
              (_, values, count) -> {
                bytes.asDoubleBuffer().put(values, 0, count);
                out.write(bytes.array(), 0, count * Double.BYTES);
              });
        }
        Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
