package org.overrelax.core.read;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.FileFault;
import org.overrelax.core.problem.Scan;

/**
 * A nameless temporary file in array order. Formats that decode well only in their own order go
 * through one, so that any box can then be read cheaply and no array is held in memory.
 */
final class Spool {
  private static final Path FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

  private final Sample sample;
  private final FileChannel channel;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(Scan.PIECE * Double.BYTES).order(ByteOrder.nativeOrder());

  /** Takes numbers that are exact in the given type. */
  Spool(Sample source) {
    sample =
        switch (source) {
          case UINT8 -> Sample.UINT8;
          case INT8, INT16, UINT16, FLOAT16, FLOAT32 -> Sample.FLOAT32;
          default -> Sample.FLOAT64;
        };
    try {
      channel =
          FileChannel.open(
              Files.createTempFile(FOLDER, "overrelax", ".raw"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  /** Fills a spool with every cell of a file. */
  @FunctionalInterface
  interface Decoder {
    void decode(Spool into) throws IOException;
  }

  /** A file's array, decoded at its first read. */
  static Field of(Path file, Sample sample, Box shape, Decoder decoder) {
    return Field.lazy(() ->
        DataFiles.guard(
            file,
            () -> {
              var spool = new Spool(sample);
              decoder.decode(spool);
              return spool.contents(file, shape);
            }));
  }

  Field contents(Path file, Box shape) {
    return new RawArray(file, channel, 0, sample, buffer.order(), shape);
  }

  /** Stores a box of an array that has the given shape. */
  void put(Box shape, Box box, double[] values) {
    int run = box.nx() == shape.nx() ? box.nx() * box.ny() : box.nx();
    for (int from = 0; from < box.cellCount(); from += run) {
      int[] cell = box.cell(from);
      put(cell[0] + cell[1] * shape.stride(1) + cell[2] * shape.stride(2), values, from, run);
    }
  }

  /** Stores values that follow each other in array order, from a given cell on. */
  synchronized void put(long cell, double[] values, int from, int count) {
    for (int done = 0; done < count; done += Scan.PIECE) {
      encode(values, from + done, Math.min(Scan.PIECE, count - done));
      try {
        while (buffer.hasRemaining()) {
          channel.write(buffer, (cell + done) * sample.bytes + buffer.position());
        }
      } catch (IOException e) {
        throw noRoom(e);
      }
    }
  }

  private void encode(double[] values, int from, int count) {
    buffer.clear().limit(count * sample.bytes);
    switch (sample) {
      case UINT8 -> {
        byte[] bytes = buffer.array();
        for (int i = 0; i < count; i++) {
          bytes[i] = (byte) (int) values[from + i];
        }
      }
      case FLOAT32 -> {
        for (int i = 0; i < count; i++) {
          buffer.putFloat(i * Float.BYTES, (float) values[from + i]);
        }
      }
      default -> buffer.asDoubleBuffer().put(values, from, count);
    }
  }

  private static UncheckedIOException noRoom(IOException cause) {
    return new UncheckedIOException(
        "an input cannot be unpacked in %s: %s. Make room, or set java.io.tmpdir"
            .formatted(FOLDER, FileFault.reason(cause)),
        cause);
  }
}
