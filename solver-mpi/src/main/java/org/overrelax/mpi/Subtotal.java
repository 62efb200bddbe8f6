package org.overrelax.mpi;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.util.ArrayList;
import java.util.List;
import org.overrelax.core.exchange.Tally;

/**
 * What some ranks bring to a round: their tallies combined, and their traffic with other solvers.
 */
record Subtotal(Tally tally, List<Route> exports, List<Route> imports) {
  /** A payload between a rank and another solver. */
  record Route(int rank, int solver) {}

  Subtotal plus(Subtotal other) {
    return new Subtotal(
        tally.combine(other.tally), both(exports, other.exports), both(imports, other.imports));
  }

  byte[] toBytes() {
    var out = ByteStreams.newDataOutput();
    Codec.writeBytes(out, tally.toBytes());
    write(out, exports);
    write(out, imports);
    return out.toByteArray();
  }

  static Subtotal fromBytes(byte[] bytes) {
    var in = ByteStreams.newDataInput(bytes);
    return new Subtotal(Tally.fromBytes(Codec.readBytes(in)), read(in), read(in));
  }

  private static List<Route> both(List<Route> first, List<Route> second) {
    var all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  private static void write(ByteArrayDataOutput out, List<Route> routes) {
    Codec.writeList(
        out,
        routes,
        route -> {
          out.writeInt(route.rank());
          out.writeInt(route.solver());
        });
  }

  private static List<Route> read(ByteArrayDataInput in) {
    return Codec.readList(in, () -> new Route(in.readInt(), in.readInt()));
  }
}
