package org.overrelax.core.multigrid;

import static java.lang.foreign.MemorySegment.ofArray;

import java.lang.foreign.MemorySegment;
import org.overrelax.core.level.Buckets;
import org.overrelax.core.level.IntList;
import org.overrelax.core.level.Parcel;

/**
 * The fine nodes under one coarse plane that the plain transfer would get wrong: extra nodes, and
 * cells whose parent is an extra node or none. They are sorted by line: fine plane, then row.
 */
final class Strays {
  static final Strays NONE = new Strays(new int[0], new int[0], new int[0]);

  final int[] nodes;

  /** Negative for none. */
  final int[] parents;

  private final int[] starts;

  private Strays(int[] starts, int[] nodes, int[] parents) {
    this.starts = starts;
    this.nodes = nodes;
    this.parents = parents;
  }

  static Strays of(IntList lines, IntList nodes, IntList parents, int lineCount) {
    if (nodes.size() == 0) {
      return NONE;
    }
    var sorted = new Buckets(lines.toArray(), lineCount);
    var strays = new Strays(sorted.starts, new int[nodes.size()], new int[nodes.size()]);
    for (int i = 0; i < nodes.size(); i++) {
      strays.nodes[i] = nodes.get(sorted.order[i]);
      strays.parents[i] = parents.get(sorted.order[i]);
    }
    return strays;
  }

  int start(int line) {
    return nodes.length == 0 ? 0 : starts[line];
  }

  MemorySegment toBytes() {
    return Parcel.of(ofArray(starts), ofArray(nodes), ofArray(parents));
  }

  static Strays fromBytes(MemorySegment bytes) {
    var in = new Parcel(bytes);
    return new Strays(in.ints(), in.ints(), in.ints());
  }
}
