package org.overrelax.core.assembly;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.job.Supply;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Cargo;
import org.overrelax.core.level.Team;
import org.overrelax.core.level.Window;

/** A part's raw inputs: its own planes, and room for one of each neighbour's. */
public final class InputPlanes implements AutoCloseable {
  /** What the solution and its budget are made from, besides the unknowns. */
  private static final List<Quantity> LASTING =
      List.of(Quantity.C, Quantity.FIXED, Quantity.MEMBERSHIP);

  final Geometry geometry;
  final Window window;
  private final Job job;
  private final long planeBytes;
  private final long[] arrays;
  private final boolean[] lasting;
  private final Map<Double, double[]> constants = new ConcurrentHashMap<>();
  private final Memory kept = new Memory();
  private final Memory passing = new Memory();

  public InputPlanes(Job job, Team team) {
    this.job = job;
    geometry = new Geometry(job);
    window = team.window(geometry.shape, 0, 1);
    planeBytes = job.solutionBytesPerPlane();
    arrays = new long[job.inputArrays()];
    lasting = new boolean[arrays.length];
    LASTING.stream()
        .map(job::supply)
        .filter(Supply::varies)
        .forEach(s -> lasting[s.array()] = true);
  }

  public void read(PlaneSource source) {
    long size = planeBytes * (window.end() - window.first());
    Arrays.setAll(arrays, i -> (lasting[i] ? kept : passing).allocate(size));
    try (var memory = new Memory()) {
      var record = Native.view(memory.allocate(job.inputBytesPerPlane()), job.inputBytesPerPlane());
      for (int plane = window.from(); plane < window.to(); plane++) {
        source.read(plane, record);
        for (int array = 0; array < arrays.length; array++) {
          view(array, plane).copyFrom(record.asSlice(array * planeBytes, planeBytes));
        }
      }
    }
  }

  /** Asks for the materials, though not the sources, of the plane across each cut. */
  List<Cargo.Request> borders() {
    return Stream.of(Quantity.KX, Quantity.KY, Quantity.KZ, Quantity.FIXED, Quantity.MEMBERSHIP)
        .map(job::supply)
        .filter(Supply::varies)
        .distinct()
        .map(supply -> new Cargo.Request(cargo(supply.array()), window, 1))
        .toList();
  }

  private Cargo cargo(int array) {
    return new Cargo() {
      @Override
      public MemorySegment bytes(int plane) {
        return view(array, plane);
      }

      @Override
      public void accept(int plane, MemorySegment bytes) {
        view(array, plane).copyFrom(bytes);
      }
    };
  }

  private MemorySegment view(int array, int plane) {
    return Native.view(address(array, plane), planeBytes);
  }

  private long address(int array, int plane) {
    return arrays[array] + (plane - window.first()) * planeBytes;
  }

  /** An array for a plane of a quantity. A constant's is filled and shared, so must not change. */
  double[] buffer(Quantity quantity) {
    Supply supply = job.supply(quantity);
    return supply.varies()
        ? new double[job.cellsPerPlane()]
        : constants.computeIfAbsent(supply.constant(), this::planeOf);
  }

  private double[] planeOf(double constant) {
    double[] values = new double[job.cellsPerPlane()];
    Arrays.fill(values, constant);
    return values;
  }

  /** Fills such an array, unless the quantity is constant. */
  void load(Quantity quantity, int plane, double[] buffer) {
    Supply supply = job.supply(quantity);
    if (supply.varies()) {
      Native.read(address(supply.array(), plane), buffer, buffer.length);
    }
  }

  /** Gives back what it can of planes that assembly has finished with. */
  void discard(int from, int to) {
    for (int array = 0; array < arrays.length; array++) {
      if (!lasting[array]) {
        Memory.discard(address(array, from), address(array, to));
      }
    }
  }

  void discardAll() {
    constants.clear();
    passing.close();
  }

  @Override
  public void close() {
    passing.close();
    kept.close();
  }
}
