package org.overrelax.core.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/**
 * Fields as raw floating-point numbers in array order, the components of a cell together.
 *
 * @param width the bytes of one number: 4 or 8
 */
public record Samples(List<Field> components, Box box, int width) {
  /** Several planes at once spare the flux rereading its neighbours; more would spill the cache. */
  private static final int PIECE = 1 << 18;

  public static Samples doubles(Field field, Box box) {
    return new Samples(List.of(field), box, Double.BYTES);
  }

  long bytes() {
    return box.cellCount() * components.size() * width;
  }

  public void write(OutputStream out, ByteOrder order) throws IOException {
    int most = (int) Math.min(components.size() == 1 ? PIECE / 8 : PIECE, box.cellCount());
    int step = components.size() * width;
    double[] values = new double[most];
    var buffer = ByteBuffer.allocate(most * step).order(order);
    for (Box piece : box.pieces(most)) {
      int count = (int) piece.cellCount();
      for (int component = 0; component < components.size(); component++) {
        components.get(component).read(piece, values);
        put(values, count, buffer, component * width, step);
      }
      out.write(buffer.array(), 0, count * step);
    }
  }

  private void put(double[] values, int count, ByteBuffer buffer, int offset, int step) {
    if (width == Float.BYTES) {
      for (int i = 0; i < count; i++) {
        buffer.putFloat(offset + i * step, (float) values[i]);
      }
    } else if (step == Double.BYTES) {
      buffer.asDoubleBuffer().put(values, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        buffer.putDouble(offset + i * step, values[i]);
      }
    }
  }
}
