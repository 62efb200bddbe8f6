package org.overrelax.core.level;

import static java.lang.foreign.MemorySegment.ofArray;
import static org.overrelax.core.kernel.Stencil.BLOCK;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;

/** One plane of an operator, packed as {@link Stencil} describes. It can be sent to other parts. */
public final class Plane {
  final int[] table;
  final long pool;
  final int poolSize;
  final int[] homes;

  /** The irregular nodes, in order, with their anchors and their sparse links. */
  final int[] nodes;

  final double[] anchors;
  final int[] firstLinks;
  final int[] targets;
  final double[] conductances;

  Plane(
      int[] table,
      MemorySegment coefficients,
      int[] homes,
      int[] nodes,
      double[] anchors,
      int[] firstLinks,
      int[] targets,
      double[] conductances,
      Memory memory) {
    this.table = table;
    this.homes = homes;
    this.nodes = nodes;
    this.anchors = anchors;
    this.firstLinks = firstLinks;
    this.targets = targets;
    this.conductances = conductances;
    poolSize = (int) (coefficients.byteSize() / Double.BYTES);
    pool = memory.allocate(coefficients.byteSize());
    Native.view(pool, coefficients.byteSize()).copyFrom(coefficients);
  }

  /** A plane with no links, for the one beyond a grid's end. */
  public static Plane blank(Shape shape, Memory memory) {
    int blocks = shape.elements() / BLOCK;
    int[] table = new int[blocks + Stencil.RECORD];
    Arrays.fill(table, 0, blocks, blocks);
    int[] none = {};
    double[] empty = {};
    return new Plane(
        table, ofArray(new double[BLOCK]), none, none, empty, new int[1], none, empty, memory);
  }

  public MemorySegment toBytes() {
    return Parcel.of(
        ofArray(table),
        Native.view(pool, 8L * poolSize),
        ofArray(homes),
        ofArray(nodes),
        ofArray(anchors),
        ofArray(firstLinks),
        ofArray(targets),
        ofArray(conductances));
  }

  public static Plane fromBytes(MemorySegment bytes, Memory memory) {
    var in = new Parcel(bytes);
    return new Plane(
        in.ints(),
        in.next(),
        in.ints(),
        in.ints(),
        in.doubles(),
        in.ints(),
        in.ints(),
        in.doubles(),
        memory);
  }

  long byteSize() {
    return 4L * table.length + 8L * poolSize + 12L * targets.length;
  }

  /** One cell's coefficient of a kind, such as {@link Stencil#UP}. */
  double coefficient(int element, int kind) {
    return Native.get(pool + table[table[element / BLOCK] + kind] + 8L * (element % BLOCK));
  }

  /** The elements from a cell's paired neighbour to its stepped one. */
  int step(int element) {
    return table[table[element / BLOCK] + Stencil.STEP] / Double.BYTES;
  }
}
