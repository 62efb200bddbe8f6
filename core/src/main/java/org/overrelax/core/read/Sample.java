package org.overrelax.core.read;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** How a file holds one number. */
enum Sample {
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  FLOAT16(2),
  FLOAT32(4),
  FLOAT64(8);

  final int bytes;

  Sample(int bytes) {
    this.bytes = bytes;
  }

  /** The type of a kind ('i' signed, 'u' unsigned, 'f' floating) and size, if there is one. */
  static Optional<Sample> of(char kind, int bytes) {
    return Arrays.stream(values())
        .filter(sample ->
            sample.bytes == bytes && Character.toLowerCase(sample.name().charAt(0)) == kind)
        .findAny();
  }

  /** Converts {@code count} samples, the first of them at byte {@code at}. */
  void decode(ByteBuffer from, int at, double[] into, int start, int count) {
    switch (this) {
      case FLOAT64 -> from.position(at).asDoubleBuffer().get(into, start, count);
      case UINT8 -> {
        for (int i = 0; i < count; i++) {
          into[start + i] = Byte.toUnsignedInt(from.get(at + i));
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          into[start + i] = decode(from, at + i * bytes);
        }
      }
    }
  }

  private double decode(ByteBuffer from, int at) {
    return switch (this) {
      case INT8 -> from.get(at);
      case UINT8 -> Byte.toUnsignedInt(from.get(at));
      case INT16 -> from.getShort(at);
      case UINT16 -> from.getChar(at);
      case INT32 -> from.getInt(at);
      case UINT32 -> (double) Integer.toUnsignedLong(from.getInt(at));
      case INT64 -> (double) from.getLong(at);
      case UINT64 ->
          (double) (from.getLong(at) >>> 32) * 0x1p32 + (double) (from.getLong(at) & 0xffffffffL);
      case FLOAT16 -> Float.float16ToFloat(from.getShort(at));
      case FLOAT32 -> from.getFloat(at);
      case FLOAT64 -> from.getDouble(at);
    };
  }
}
