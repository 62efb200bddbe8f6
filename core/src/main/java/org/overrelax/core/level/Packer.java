package org.overrelax.core.level;

import static java.lang.foreign.MemorySegment.ofArray;
import static org.overrelax.core.kernel.Stencil.ANCHOR;
import static org.overrelax.core.kernel.Stencil.BLOCK;
import static org.overrelax.core.kernel.Stencil.KINDS;
import static org.overrelax.core.kernel.Stencil.NORTH;
import static org.overrelax.core.kernel.Stencil.PAIRED;
import static org.overrelax.core.kernel.Stencil.STEPPED;
import static org.overrelax.core.kernel.Stencil.UNIFORM;
import static org.overrelax.core.kernel.Stencil.UP;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;

/** One thread's means of turning sheets into planes. */
public final class Packer {
  private static final int CACHE_BITS = 10;
  private static final long INACTIVE_BITS = Double.doubleToRawLongBits(Stencil.INACTIVE);

  private final Shape shape;
  private final Ballot ballot;
  private final Memory memory;
  private final int perRow;
  private final int[] table;

  /** The entries of the blocks pooled last, by their hashes. */
  private final int[] recent = new int[1 << CACHE_BITS];

  private final double[] shifted = new double[BLOCK];
  private double[] pool = new double[1024];
  private int poolSize;
  private @Nullable Plane last;

  // Of the block that was pooled last.
  private double sum;
  private int unknowns;

  /** Takes the profile to add each plane to. */
  public Packer(Shape shape, Profile profile, Memory memory) {
    this.shape = shape;
    ballot = new Ballot(shape, profile);
    this.memory = memory;
    perRow = shape.halfRow() / BLOCK;
    table = new int[KINDS * shape.blocks()];
  }

  /** Packs the sheet of the given plane. The anchors of its irregular nodes are spent. */
  public Plane pack(Sheet sheet, int plane) {
    markSeams(sheet, plane);
    Plane.Sparse sparse = sheet.takeSparse();
    // The pool starts with zeros, and the cache by pointing at them.
    poolSize = BLOCK;
    Arrays.fill(recent, UNIFORM);
    // Kind by kind, so that a sweep over rough coefficients streams through the pool.
    enter(sheet.up, 0, shape.elements(), UP, ballot.links[2]);
    int upSize = poolSize;
    enterEast(sheet.east, 0);
    enterEast(sheet.east, 1);
    enterWest();
    enter(sheet.north, 0, shape.elements(), NORTH, ballot.links[1]);
    enter(sheet.anchor, 0, shape.elements(), ANCHOR, ballot.cells);
    ballot.cast(sparse);

    var entries = ofArray(table);
    var coefficients = ofArray(pool).asSlice(0, 8L * poolSize);
    // Equal planes are held once, and so stay in the cache.
    if (last == null
        || last.sparse != sparse
        || Native.view(last.pool, 8L * last.poolSize).mismatch(coefficients) >= 0
        || Native.view(last.table, 4L * last.tableSize).mismatch(entries) >= 0) {
      last = new Plane(entries, coefficients, upSize, sparse, memory);
    }
    return last;
  }

  private void enterEast(double[] east, int parity) {
    for (int row = 0; row < shape.rows(); row++) {
      enter(
          east,
          shape.start(parity, row),
          shape.halfRow(),
          parity == 0 ? PAIRED : STEPPED,
          ballot.links[0]);
    }
  }

  private void markSeams(Sheet sheet, int plane) {
    for (int row = 0; shape.phases() > 2 && row < shape.rows(); row++) {
      boolean whole = shape.isOnSeam(1, row) || shape.isOnSeam(2, plane);
      for (int x = whole ? 0 : shape.width() - 1; x < shape.width(); x++) {
        if (shape.phase(x, row, plane) > 1 && sheet.anchor[shape.element(x, row)] >= 0) {
          sheet.markIrregular(shape.element(x, row));
        }
      }
    }
  }

  /** Enters a range of elements, and notes each block's sum of links or count of unknowns. */
  private void enter(double[] values, int from, int count, int kind, double[] totals) {
    for (int end = from + count; from < end; ) {
      int blocks = repeats(values, from, end);
      int entry = intern(values, from);
      fill(from / BLOCK, blocks, kind, entry, totals, kind == ANCHOR ? unknowns : sum);
      from += blocks * BLOCK;
    }
  }

  private void fill(int first, int blocks, int kind, int entry, double[] totals, double total) {
    for (int block = first; block < first + blocks; block++) {
      table[KINDS * block + kind] = entry;
      totals[block] = total;
    }
  }

  /** How many blocks in a row are the same as the first. */
  private static int repeats(double[] values, int from, int end) {
    int next = from + BLOCK;
    if (next == end
        || values[from] != values[next]
        || values[next - 1] != values[next + BLOCK - 1]) {
      return 1;
    }
    int same = Arrays.mismatch(values, from, end - BLOCK, values, next, end);
    return 1 + (same < 0 ? end - next : same) / BLOCK;
  }

  /** A row's links west are its links east, seen from the other half. */
  private void enterWest() {
    for (int row = 0; row < shape.rows(); row++) {
      enterWest(shape.start(0, row) / BLOCK, shape.start(1, row) / BLOCK);
    }
  }

  private void enterWest(int even, int odd) {
    for (int i = 0, before = UNIFORM; i < perRow; i++) {
      int east = table[KINDS * (odd + i) + STEPPED];
      table[KINDS * (odd + i) + PAIRED] = table[KINDS * (even + i) + PAIRED];
      table[KINDS * (even + i) + STEPPED] =
          east == before && (east & UNIFORM) != 0 ? east : shift(before, east);
      before = east;
    }
  }

  /** The entry for the last value of one block, followed by all but the last of another. */
  private int shift(int before, int entry) {
    int start = entry / Double.BYTES;
    shifted[0] = pool[before / Double.BYTES + BLOCK - 1];
    // Rough links lie in the pool in order, and need no second copy.
    if ((entry & UNIFORM) == 0 && pool[start - 1] == shifted[0]) {
      return entry - Double.BYTES;
    }
    System.arraycopy(pool, start, shifted, 1, BLOCK - 1);
    return intern(shifted, 0);
  }

  /** Returns the entry for a block of values, which it pools unless it has lately done so. */
  private int intern(double[] values, int from) {
    long first = Double.doubleToRawLongBits(values[from]);
    long hash = 0;
    long differences = 0;
    double total = 0;
    int active = 0;
    for (int i = from; i < from + BLOCK; i++) {
      long bits = Double.doubleToRawLongBits(values[i]);
      hash = Long.rotateLeft(hash, 7) + bits;
      differences |= bits ^ first;
      total += values[i];
      active += bits == INACTIVE_BITS ? 0 : 1;
    }
    sum = total;
    unknowns = active;
    int slot = (int) (((hash ^ hash >>> 32) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
    if (!holds(recent[slot] / Double.BYTES, values, from)) {
      if (poolSize == pool.length) {
        pool = Arrays.copyOf(pool, 2 * poolSize);
      }
      System.arraycopy(values, from, pool, poolSize, BLOCK);
      recent[slot] = poolSize * Double.BYTES + (differences == 0 ? UNIFORM : 0);
      poolSize += BLOCK;
    }
    return recent[slot];
  }

  private boolean holds(int start, double[] values, int from) {
    for (int i = 0; i < BLOCK; i++) {
      if (pool[start + i] != values[from + i]) {
        return false;
      }
    }
    return true;
  }
}
