package org.overrelax.mpi;

import com.google.common.io.ByteStreams;
import java.nio.ByteBuffer;
import org.overrelax.core.job.Timing;

/** The numbers that a rank reports to rank 0. */
final class Figures {
  private Figures() {}

  static byte[] toBytes(double... figures) {
    var bytes = ByteBuffer.allocate(figures.length * Double.BYTES);
    bytes.asDoubleBuffer().put(figures);
    return bytes.array();
  }

  static byte[] toBytes(Timing t) {
    return toBytes(t.read(), t.setup(), t.solve(), t.compute(), t.communication(), t.idle());
  }

  static double number(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getDouble();
  }

  static Timing timing(byte[] bytes) {
    var in = ByteStreams.newDataInput(bytes);
    return new Timing(
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble());
  }
}
