package org.overrelax.core.job;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Region;

/** A job as bytes, for the wire and the coordinator's disk. */
final class JobFormat {
  private static final int VERSION = 1;

  private JobFormat() {}

  static byte[] write(Job job) {
    var out = ByteStreams.newDataOutput();
    out.writeInt(VERSION);
    out.writeInt(job.grid().dimensions());
    for (Axis axis : job.grid().axes()) {
      out.writeDouble(axis.face(0));
      write(out, axis.widths());
    }
    out.writeBoolean(job.grid().axisymmetric());
    Options options = job.options();
    out.writeUTF(options.method().name());
    out.writeDouble(options.omega().orElse(Double.NaN));
    out.writeDouble(options.tolerance());
    out.writeInt(options.maxIterations().orElse(-1));
    out.writeInt(options.overlap().orElse(-1));
    out.writeInt(options.cutAxis().orElse(-1));
    out.writeUTF(options.aim().name());
    for (Supply supply : job.supplies()) {
      out.writeInt(supply.array());
      out.writeDouble(supply.constant());
    }
    for (Wall wall : job.walls()) {
      out.writeBoolean(wall.periodic());
      write(out, wall.transfer());
      write(out, wall.ambient());
      write(out, wall.flux());
    }
    out.writeInt(job.regions().size());
    for (Region region : job.regions()) {
      out.writeUTF(region.name());
      out.writeBoolean(region.conductor());
    }
    return out.toByteArray();
  }

  static Job read(byte[] bytes) {
    var in = ByteStreams.newDataInput(bytes);
    try {
      int version = in.readInt();
      checkArgument(version == VERSION, "its format is version %s, not %s", version, VERSION);
      var axes = list(in.readInt(), () -> Axis.stretched(in.readDouble(), doubles(in).toArray()));
      var grid = new Grid(axes, in.readBoolean());
      Method method = Method.valueOf(in.readUTF());
      double omega = in.readDouble();
      var options =
          new Options(
              method,
              Double.isNaN(omega) ? OptionalDouble.empty() : OptionalDouble.of(omega),
              in.readDouble(),
              optional(in.readInt()),
              optional(in.readInt()),
              optional(in.readInt()),
              Aim.valueOf(in.readUTF()));
      return new Job(
          grid,
          Layout.of(grid, options.cutAxis()),
          options,
          list(Quantity.values().length, () -> supply(in)),
          list(
              Face.values().length,
              () -> new Wall(in.readBoolean(), doubles(in), doubles(in), doubles(in))),
          list(in.readInt(), () -> new Region(in.readUTF(), in.readBoolean())));
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new BadInputException("the job's description cannot be read: " + e.getMessage(), e);
    }
  }

  private static Supply supply(ByteArrayDataInput in) {
    int array = in.readInt();
    checkArgument(array >= -1 && array < Quantity.values().length, "no input array %s", array);
    return new Supply(array, in.readDouble());
  }

  private static void write(ByteArrayDataOutput out, ImmutableDoubleArray values) {
    out.writeInt(values.length());
    values.forEach(out::writeDouble);
  }

  private static ImmutableDoubleArray doubles(ByteArrayDataInput in) {
    var values = ImmutableDoubleArray.builder();
    for (int left = in.readInt(); left > 0; left--) {
      values.add(in.readDouble());
    }
    return values.build();
  }

  private static OptionalInt optional(int value) {
    return value < 0 ? OptionalInt.empty() : OptionalInt.of(value);
  }

  private static <T> List<T> list(int count, Supplier<T> next) {
    var items = new ArrayList<T>();
    while (items.size() < count) {
      items.add(next.get());
    }
    return items;
  }
}
