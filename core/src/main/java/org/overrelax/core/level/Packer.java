package org.overrelax.core.level;

import static org.overrelax.core.kernel.Stencil.BLOCK;
import static org.overrelax.core.kernel.Stencil.RECORD;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;

/** One thread's means of turning sheets into planes and back. */
public final class Packer {
  private static final int CACHE_BITS = 8;

  private final Shape shape;
  private final int blocks;
  private final int[] east;
  private final int[] west;
  private final int[] north;
  private final int[] up;
  private final int[] anchor;
  private final int[] table;

  /** The western links of a row's even cells. The first cell has none. */
  private final double[] shifted;

  private final int[] recentBlocks = new int[1 << CACHE_BITS];
  private final int[] recentRecords = new int[1 << CACHE_BITS];
  private double[] pool = new double[1024];
  private int poolSize;
  private int tableSize;

  public Packer(Shape shape) {
    this.shape = shape;
    blocks = shape.elements() / BLOCK;
    east = new int[blocks];
    west = new int[blocks];
    north = new int[blocks];
    up = new int[blocks];
    anchor = new int[blocks];
    table = new int[blocks * (1 + RECORD)];
    shifted = new double[shape.halfRow()];
  }

  /** Packs the sheet of the given plane. The sheet's anchors are spent. */
  public Plane pack(Sheet sheet, int plane, Memory memory) {
    markSeams(sheet, plane);
    int[] nodes = sheet.irregularNodes();
    double[] anchors = new double[nodes.length];
    int[] firstLinks = new int[nodes.length + 1];
    var targets = new Ints();
    var conductances = new Doubles();
    for (int i = 0; i < nodes.length; i++) {
      anchors[i] = sheet.anchor[nodes[i]];
      sheet.anchor[nodes[i]] = Stencil.IRREGULAR;
      for (int link = sheet.firstLink(nodes[i]); link >= 0; link = sheet.nextLink(link)) {
        targets.add(sheet.target(link));
        conductances.add(sheet.conductance(link));
      }
      firstLinks[i + 1] = targets.size();
    }
    packGrid(sheet);
    return new Plane(
        Arrays.copyOf(table, tableSize),
        MemorySegment.ofArray(pool).asSlice(0, 8L * poolSize),
        sheet.homes.toArray(),
        nodes,
        anchors,
        firstLinks,
        targets.toArray(),
        conductances.toArray(),
        memory);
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

  private void packGrid(Sheet sheet) {
    Arrays.fill(pool, 0, BLOCK, 0);
    poolSize = BLOCK;
    Arrays.fill(recentBlocks, 0);
    Arrays.fill(recentRecords, blocks);
    tableSize = blocks;
    int perRow = shape.halfRow() / BLOCK;
    // Kind by kind within each half, so that a half-sweep streams through the pool.
    intern(sheet.east, 0, blocks, east, 0);
    for (int row = 0; row < shape.rows(); row++) {
      int even = shape.start(0, row) / BLOCK;
      int odd = shape.start(1, row) / BLOCK;
      System.arraycopy(sheet.east, odd * BLOCK, shifted, 1, shifted.length - 1);
      intern(shifted, 0, perRow, west, even);
      System.arraycopy(east, even, west, odd, perRow);
    }
    if (shape.rows() > 1) {
      intern(sheet.north, 0, blocks, north, 0);
    }
    intern(sheet.up, 0, blocks, up, 0);
    intern(sheet.anchor, 0, blocks, anchor, 0);
    for (int half = 0; half < 2; half++) {
      for (int row = 0; row < shape.rows(); row++) {
        int parity = half + row & 1;
        int first = shape.start(parity, row) / BLOCK;
        record(first, perRow, parity == 0, row == 0 ? -1 : shape.start(parity, row - 1) / BLOCK);
      }
    }
  }

  /** Finds room in the pool for so many blocks, and notes their offsets. */
  private void intern(double[] values, int from, int count, int[] offsets, int at) {
    int end = from + count * BLOCK;
    while (from < end) {
      int offset = intern(values, from);
      int run = 1;
      if (from + BLOCK < end && values[from] == values[from + BLOCK]) {
        int same = Arrays.mismatch(values, from, end - BLOCK, values, from + BLOCK, end);
        run += (same < 0 ? end - BLOCK - from : same) / BLOCK;
      }
      Arrays.fill(offsets, at, at + run, offset);
      at += run;
      from += run * BLOCK;
    }
  }

  private int intern(double[] values, int from) {
    double mix = 0;
    for (int lane = 0; lane < BLOCK; lane++) {
      mix = mix * 1.37 + values[from + lane];
    }
    int slot = slot(Double.doubleToRawLongBits(mix));
    int recent = recentBlocks[slot];
    if (!Arrays.equals(values, from, from + BLOCK, pool, recent, recent + BLOCK)) {
      if (poolSize + BLOCK > pool.length) {
        pool = Arrays.copyOf(pool, 2 * pool.length);
      }
      System.arraycopy(values, from, pool, poolSize, BLOCK);
      recentBlocks[slot] = poolSize;
      poolSize += BLOCK;
    }
    return recentBlocks[slot] * Double.BYTES;
  }

  private void record(int first, int count, boolean even, int firstSouth) {
    int[] paired = even ? east : west;
    int[] stepped = even ? west : east;
    for (int block = first; block < first + count; block++) {
      int at = tableSize;
      int south = firstSouth < 0 ? 0 : north[firstSouth + block - first];
      table[at + Stencil.PAIRED] = paired[block];
      table[at + Stencil.STEPPED] = stepped[block];
      table[at + Stencil.NORTH] = north[block];
      table[at + Stencil.SOUTH] = south;
      table[at + Stencil.UP] = up[block];
      table[at + Stencil.ANCHOR] = anchor[block];
      table[at + Stencil.STEP] = even ? -Double.BYTES : Double.BYTES;
      long mix = 3L * paired[block] + 5L * stepped[block] + 7L * north[block] + 11L * south;
      int slot = slot(mix + 13L * up[block] + 17L * anchor[block] + (even ? 1 : 0));
      if (at == blocks || !isSameRecord(at, recentRecords[slot])) {
        recentRecords[slot] = at;
        tableSize += RECORD;
      }
      table[block] = recentRecords[slot];
    }
  }

  private boolean isSameRecord(int a, int b) {
    int difference = 0;
    for (int i = 0; i < RECORD; i++) {
      difference |= table[a + i] ^ table[b + i];
    }
    return difference == 0;
  }

  private static int slot(long bits) {
    return (int) ((bits * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
  }

  public void unpack(Plane plane, Sheet sheet) {
    load(plane);
    for (int row = 0; row < shape.rows(); row++) {
      expand(plane, Stencil.PAIRED, shape.start(0, row), shape.halfRow(), sheet.east);
      expand(plane, Stencil.STEPPED, shape.start(1, row), shape.halfRow(), sheet.east);
    }
    if (shape.rows() > 1) {
      expand(plane, Stencil.NORTH, 0, shape.elements(), sheet.north);
    }
    expand(plane, Stencil.UP, 0, shape.elements(), sheet.up);
    expand(plane, Stencil.ANCHOR, 0, shape.elements(), sheet.anchor);
    sheet.clearSparse();
    for (int home : plane.homes) {
      sheet.addExtra(home);
    }
    for (int i = 0; i < plane.nodes.length; i++) {
      sheet.anchor[plane.nodes[i]] = plane.anchors[i];
      for (int link = plane.firstLinks[i]; link < plane.firstLinks[i + 1]; link++) {
        sheet.append(plane.nodes[i], plane.targets[link], plane.conductances[link]);
      }
    }
  }

  /** Unpacks just one kind of coefficient, such as {@link Stencil#UP}. */
  public void unpack(Plane plane, int kind, double[] into) {
    load(plane);
    expand(plane, kind, 0, shape.elements(), into);
  }

  private void load(Plane plane) {
    if (pool.length < plane.poolSize) {
      pool = new double[2 * plane.poolSize];
    }
    Native.read(plane.pool, pool, plane.poolSize);
  }

  private void expand(Plane plane, int kind, int from, int count, double[] into) {
    for (int element = from; element < from + count; element += BLOCK) {
      int offset = plane.table[plane.table[element / BLOCK] + kind];
      System.arraycopy(pool, offset / Double.BYTES, into, element, BLOCK);
    }
  }
}
