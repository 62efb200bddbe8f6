package org.overrelax.mpi;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.Optional;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.job.Job;

/** What rank 0 tells the other ranks to do. */
sealed interface Order {
  /** Report the bytes free on your host. */
  record WeighMemory() implements Order {}

  /** Report your cell updates a second. */
  record MeasureSpeed(int threads) implements Order {}

  /** Solve your slab, report your timing, and serve your solution until the attempt ends. */
  record Solve(Job job, Seating seating, Link link, int threads, Optional<Resume> resume)
      implements Order {}

  record Dismiss() implements Order {}

  /** A checkpoint without its planes. */
  record Resume(int iteration, ImmutableDoubleArray scalars) {}

  default byte[] toBytes() {
    var out = ByteStreams.newDataOutput();
    switch (this) {
      case WeighMemory _ -> out.writeChar('W');
      case Dismiss _ -> out.writeChar('D');
      case MeasureSpeed(int threads) -> {
        out.writeChar('M');
        out.writeInt(threads);
      }
      case Solve solve -> {
        out.writeChar('S');
        write(out, solve);
      }
    }
    return out.toByteArray();
  }

  static Order fromBytes(byte[] bytes) {
    var in = ByteStreams.newDataInput(bytes);
    return switch (in.readChar()) {
      case 'W' -> new WeighMemory();
      case 'D' -> new Dismiss();
      case 'M' -> new MeasureSpeed(in.readInt());
      case 'S' -> readSolve(in);
      default -> throw new IllegalArgumentException("rank 0 runs another version of Overrelax");
    };
  }

  private static void write(ByteArrayDataOutput out, Solve solve) {
    Codec.writeBytes(out, solve.job().toBytes());
    Codec.writeList(out, solve.seating().slabs().cuts(), out::writeInt);
    out.writeInt(solve.seating().solver());
    Codec.writeList(out, solve.seating().ranks(), out::writeInt);
    Codec.writeLink(out, solve.link());
    out.writeInt(solve.threads());
    out.writeBoolean(solve.resume().isPresent());
    if (solve.resume().isPresent()) {
      out.writeInt(solve.resume().get().iteration());
      Codec.writeList(out, solve.resume().get().scalars().asList(), out::writeDouble);
    }
  }

  private static Solve readSolve(ByteArrayDataInput in) {
    return new Solve(
        Job.fromBytes(Codec.readBytes(in)),
        new Seating(
            new Slabs(Codec.readList(in, in::readInt)),
            in.readInt(),
            Codec.readList(in, in::readInt)),
        Codec.readLink(in),
        in.readInt(),
        in.readBoolean() ? Optional.of(readResume(in)) : Optional.empty());
  }

  private static Resume readResume(ByteArrayDataInput in) {
    return new Resume(
        in.readInt(), ImmutableDoubleArray.copyOf(Codec.readList(in, in::readDouble)));
  }
}
