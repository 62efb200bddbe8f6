package org.overrelax.proto;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;

/**
 * The format of inputs, checkpoints and solutions: for each plane, its record and then a CRC-32C of
 * its number and the record. The maker of a record computes that and its user checks it, so no disk
 * or relay between them need be trusted.
 */
public final class Records {
  private static final int BLOCK_BYTES = 64 << 10;

  private Records() {}

  /** A record that is not as it was written. */
  public static final class DamagedException extends RuntimeException {
    DamagedException(int plane) {
      super("plane " + plane + " is damaged");
    }
  }

  /** Where a plane's record starts. Empty records take no room. */
  public static long offset(int plane, long recordBytes) {
    return recordBytes == 0 ? 0 : plane * (recordBytes + Integer.BYTES);
  }

  /** Writes and flushes the records of a range of planes, each of which the source fills in. */
  public static void writeAll(
      int from,
      int to,
      long recordBytes,
      BiConsumer<Integer, MemorySegment> source,
      OutputStream out) {
    try (var arena = Arena.ofShared()) {
      MemorySegment record = arena.allocate(recordBytes, Double.BYTES);
      for (int plane = from; plane < to; plane++) {
        source.accept(plane, record);
        write(plane, record, out);
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void write(int plane, MemorySegment record, OutputStream out) {
    CRC32C crc = Protocol.checksumOf(plane);
    byte[] block = block(record);
    try {
      for (long done = 0; done < record.byteSize(); done += block.length) {
        int length = (int) Math.min(block.length, record.byteSize() - done);
        MemorySegment.copy(record, ValueLayout.JAVA_BYTE, done, block, 0, length);
        crc.update(block, 0, length);
        out.write(block, 0, length);
      }
      out.write(trailer(record, crc));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the next record, which must be this plane's. */
  public static void read(int plane, MemorySegment into, InputStream in) {
    CRC32C crc = Protocol.checksumOf(plane);
    byte[] block = block(into);
    try {
      for (long done = 0; done < into.byteSize(); done += block.length) {
        int length = (int) Math.min(block.length, into.byteSize() - done);
        if (in.readNBytes(block, 0, length) < length) {
          throw new EOFException();
        }
        crc.update(block, 0, length);
        MemorySegment.copy(block, 0, into, ValueLayout.JAVA_BYTE, done, length);
      }
      for (byte expected : trailer(into, crc)) {
        if (in.read() != Byte.toUnsignedInt(expected)) {
          throw new DamagedException(plane);
        }
      }
    } catch (EOFException e) {
      throw new DamagedException(plane);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] block(MemorySegment record) {
    return new byte[(int) Math.min(BLOCK_BYTES, record.byteSize())];
  }

  private static byte[] trailer(MemorySegment record, CRC32C crc) {
    var bytes = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return record.byteSize() == 0 ? new byte[0] : bytes.putInt((int) crc.getValue()).array();
  }
}
