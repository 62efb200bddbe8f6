package org.overrelax.core.read;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.FileFault;

/** Uncompressed samples in array order, read through a small window so none stay resident. */
final class RawArray implements Field {
  private static final int WINDOW_BYTES = 1 << 18;

  /** Reading through a gap this small costs less than another system call. */
  private static final int SMALL_GAP_BYTES = 4096;

  private final Path origin;
  private final FileChannel channel;
  private final long offset;
  private final Sample sample;
  private final Box shape;
  private final ByteBuffer window;

  RawArray(
      Path origin, FileChannel channel, long offset, Sample sample, ByteOrder order, Box shape) {
    this.origin = origin;
    this.channel = channel;
    this.offset = offset;
    this.sample = sample;
    this.shape = shape;
    window = ByteBuffer.allocateDirect(WINDOW_BYTES).order(order);
  }

  @Override
  public synchronized void read(Box box, double[] into) {
    long first = 0;
    long end = 0;
    int next = 0;
    for (int z = box.z(); z < box.z() + box.nz(); z++) {
      for (int y = box.y(); y < box.y() + box.ny(); y++) {
        long cell = index(box.x(), y, z);
        for (long rowEnd = cell + box.nx(); cell < rowEnd; ) {
          if (cell >= end) {
            first = cell;
            end = Math.min(cell + WINDOW_BYTES / sample.bytes, runEnd(box, y, z));
            fill(first, end);
          }
          int count = (int) (Math.min(end, rowEnd) - cell);
          sample.decode(window, (int) (cell - first) * sample.bytes, into, next, count);
          cell += count;
          next += count;
        }
      }
    }
  }

  /** How far the box goes on from one of its rows with only small gaps. */
  private long runEnd(Box box, int y, int z) {
    long smallGap = SMALL_GAP_BYTES / sample.bytes;
    boolean rowsJoin = shape.nx() - box.nx() <= smallGap;
    boolean layersJoin = rowsJoin && (long) (shape.ny() - box.ny()) * shape.nx() <= smallGap;
    return index(
        box.x() + box.nx(),
        rowsJoin ? box.y() + box.ny() - 1 : y,
        layersJoin ? box.z() + box.nz() - 1 : z);
  }

  private long index(int x, int y, int z) {
    return x + y * shape.stride(1) + z * shape.stride(2);
  }

  private void fill(long first, long end) {
    window.clear().limit((int) (end - first) * sample.bytes);
    try {
      while (window.hasRemaining()) {
        if (channel.read(window, offset + first * sample.bytes + window.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw FileFault.reading(origin, e);
    }
  }

  @Override
  public String origin() {
    return origin.toString();
  }
}
