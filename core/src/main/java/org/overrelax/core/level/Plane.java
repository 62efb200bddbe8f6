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
  final long table;
  final int tableSize;
  final long pool;
  final int poolSize;

  /** The pool starts with the links up, which are all that the plane above needs of it. */
  final int upSize;

  final Sparse sparse;

  Plane(
      MemorySegment entries, MemorySegment coefficients, int upSize, Sparse sparse, Memory memory) {
    this.upSize = upSize;
    this.sparse = sparse;
    tableSize = (int) (entries.byteSize() / Integer.BYTES);
    poolSize = (int) (coefficients.byteSize() / Double.BYTES);
    table = memory.copy(entries);
    pool = memory.copy(coefficients);
  }

  /** A plane with no links, for the one beyond a grid's end. */
  public static Plane blank(Shape shape, Memory memory) {
    int[] table = new int[Stencil.KINDS * shape.blocks()];
    Arrays.fill(table, Stencil.UNIFORM);
    return new Plane(ofArray(table), ofArray(new double[BLOCK]), BLOCK, Sparse.NONE, memory);
  }

  public MemorySegment toBytes() {
    return Parcel.of(
        Native.view(table, 4L * tableSize),
        Native.view(pool, 8L * poolSize),
        ofArray(new int[] {upSize}),
        ofArray(sparse.homes),
        ofArray(sparse.nodes),
        ofArray(sparse.anchors),
        ofArray(sparse.firstLinks),
        ofArray(sparse.targets),
        ofArray(sparse.conductances));
  }

  public static Plane fromBytes(MemorySegment bytes, Memory memory) {
    var in = new Parcel(bytes);
    return new Plane(
        in.next(),
        in.next(),
        in.ints()[0],
        new Sparse(in.ints(), in.ints(), in.doubles(), in.ints(), in.ints(), in.doubles()),
        memory);
  }

  long byteSize() {
    return 4L * tableSize + 8L * poolSize + 12L * sparse.targets.length;
  }

  /** What the table and the pool cannot hold. */
  static final class Sparse {
    static final Sparse NONE =
        new Sparse(new int[0], new int[0], new double[0], new int[1], new int[0], new double[0]);

    /** Each extra node's cell. */
    final int[] homes;

    /** The irregular nodes, in order, with their anchors and their sparse links. */
    final int[] nodes;

    final double[] anchors;
    final int[] firstLinks;

    /** As {@link Target} packs them. */
    final int[] targets;

    final double[] conductances;

    Sparse(
        int[] homes,
        int[] nodes,
        double[] anchors,
        int[] firstLinks,
        int[] targets,
        double[] conductances) {
      this.homes = homes;
      this.nodes = nodes;
      this.anchors = anchors;
      this.firstLinks = firstLinks;
      this.targets = targets;
      this.conductances = conductances;
    }
  }
}
