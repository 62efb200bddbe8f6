package org.overrelax.mpi;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.overrelax.core.exchange.Link;

/** How the bodies of letters hold lists, bytes and links. */
final class Codec {
  private Codec() {}

  static <T> void writeList(ByteArrayDataOutput out, List<T> items, Consumer<T> write) {
    out.writeInt(items.size());
    items.forEach(write);
  }

  static <T> List<T> readList(ByteArrayDataInput in, Supplier<T> read) {
    var items = new ArrayList<T>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(read.get());
    }
    return items;
  }

  static void writeBytes(ByteArrayDataOutput out, byte[] bytes) {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static byte[] readBytes(ByteArrayDataInput in) {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  static void writeLink(ByteArrayDataOutput out, Link link) {
    out.writeDouble(link.latency());
    out.writeDouble(link.bandwidth());
  }

  static Link readLink(ByteArrayDataInput in) {
    return new Link(in.readDouble(), in.readDouble());
  }
}
