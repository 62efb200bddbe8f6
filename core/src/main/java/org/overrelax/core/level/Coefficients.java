package org.overrelax.core.level;

import static org.overrelax.core.kernel.Stencil.ANCHOR;
import static org.overrelax.core.kernel.Stencil.BLOCK;
import static org.overrelax.core.kernel.Stencil.KINDS;
import static org.overrelax.core.kernel.Stencil.NORTH;
import static org.overrelax.core.kernel.Stencil.PAIRED;
import static org.overrelax.core.kernel.Stencil.STEPPED;
import static org.overrelax.core.kernel.Stencil.UP;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.kernel.Stretch;

/** One thread's view of a packed plane, by block or by node, for the scalar code of set-up. */
public final class Coefficients {
  /**
   * This plane's pool, which starts with a block of zeros, and then the links up from the plane
   * below.
   */
  public double[] pool = {};

  private final int rows;
  private final int halfRow;
  private final int halfPlane;
  private final int[] table;
  private final int[] tableBelow;
  private @Nullable Plane plane;
  private @Nullable Plane below;
  private int startBelow;
  private Plane.Sparse sparse = Plane.Sparse.NONE;

  /** Each irregular node's place in the sparse part. */
  private int[] places = {};

  /** By such a place: the next node in the same cell, or 0. */
  private int[] housemates = {};

  private int links;
  private int[] targets = new int[16];
  private double[] conductances = new double[16];

  public Coefficients(Shape shape) {
    rows = shape.rows();
    halfRow = shape.halfRow();
    halfPlane = shape.halfPlane();
    table = new int[KINDS * shape.blocks()];
    tableBelow = new int[table.length];
  }

  public void load(Level level, int index) {
    load(level.plane(index), level.plane(index - 1));
  }

  @SuppressWarnings("ReferenceEquality") // Equal planes are one object.
  void load(Plane plane, Plane below) {
    if (plane == this.plane && below == this.below) {
      return;
    }
    this.plane = plane;
    this.below = below;
    Native.read(plane.table, table);
    Native.read(below.table, tableBelow);
    startBelow = plane.poolSize;
    if (pool.length < startBelow + below.upSize) {
      pool = new double[(startBelow + below.upSize) / 8 * 9];
    }
    Native.read(plane.pool, pool, 0, startBelow);
    Native.read(below.pool, pool, startBelow, below.upSize);
    sparse = plane.sparse;
    if (sparse.nodes.length > 0) {
      indexSparse();
    }
  }

  private void indexSparse() {
    if (places.length < nodes()) {
      places = new int[nodes() + sparse.homes.length];
    }
    housemates = new int[sparse.nodes.length];
    for (int place = 0; place < sparse.nodes.length; place++) {
      places[sparse.nodes[place]] = place;
    }
    for (int node = nodes() - 1; node >= 2 * halfPlane; node--) {
      int host = places[home(node)];
      housemates[places[node]] = housemates[host];
      housemates[host] = node;
    }
  }

  /** Where the pool has an element's value of one of the {@link Stencil} kinds. */
  public int find(int kind, int element) {
    return (table[KINDS * (element >> 3) + kind] >> 3) + (element & BLOCK - 1);
  }

  public int findSouth(int element) {
    int south = paired(element) - halfRow;
    return south < 0 ? 0 : find(NORTH, south);
  }

  public int findDown(int element) {
    return startBelow + (tableBelow[KINDS * (element >> 3) + UP] >> 3) + (element & BLOCK - 1);
  }

  private int paired(int element) {
    return element < halfPlane ? element + halfPlane : element - halfPlane;
  }

  /** For each block, how many from it on have the same coefficients in every lane, within a row. */
  void findRuns(int[] runs) {
    for (int first = 0; first < 2 * halfPlane; first += halfRow) {
      int south = rows == 1 ? -1 : paired(first) - halfRow;
      findRuns(runs, first / BLOCK, south < 0 ? 0 : KINDS * ((south - first) / BLOCK));
    }
  }

  private void findRuns(int[] runs, int first, int toSouth) {
    int run = 0;
    for (int block = first + halfRow / BLOCK - 1; block >= first; block--) {
      int at = KINDS * block;
      int south = at + toSouth + NORTH;
      int shared = table[south] & tableBelow[at + UP];
      for (int kind = 0; kind < KINDS; kind++) {
        shared &= table[at + kind];
      }
      if ((shared & Stencil.UNIFORM) == 0) {
        run = 0;
      } else if (run == 0) {
        run = 1;
      } else {
        int changes =
            (table[south] ^ table[south + KINDS])
                | (tableBelow[at + UP] ^ tableBelow[at + KINDS + UP]);
        for (int kind = 0; kind < KINDS; kind++) {
          changes |= table[at + kind] ^ table[at + KINDS + kind];
        }
        run = changes == 0 ? run + 1 : 1;
      }
      runs[block] = run;
    }
  }

  /** Whether the block that starts with an element has no unknown. */
  public boolean isVacant(int element) {
    return (table[KINDS * (element >> 3) + ANCHOR] & Stencil.UNIFORM) != 0
        && pool[find(ANCHOR, element)] == Stencil.INACTIVE;
  }

  /** Writes the {@link Stretch} of so many blocks, whose stepped neighbours lie 1 or -1 away. */
  void describe(int block, int length, int step, int[] into, int at) {
    for (int kind = 0; kind < KINDS; kind++) {
      into[at + kind] = table[KINDS * block + kind] & Stencil.OFFSET;
    }
    into[at + Stretch.SOUTH] = Double.BYTES * findSouth(BLOCK * block);
    into[at + Stretch.DOWN] = tableBelow[KINDS * block + UP] & Stencil.OFFSET;
    into[at + Stretch.START] = Stencil.BLOCK_BYTES * block;
    into[at + Stretch.ASIDE] = Stencil.BLOCK_BYTES * block + Double.BYTES * step;
    into[at + Stretch.END] = Stencil.BLOCK_BYTES * (block + length);
  }

  public int nodes() {
    return 2 * halfPlane + sparse.homes.length;
  }

  /** The cell that a node is in. */
  public int home(int node) {
    return node < 2 * halfPlane ? node : sparse.homes[node - 2 * halfPlane];
  }

  /** The next node in the same cell, or 0. */
  public int nextAtHome(int node) {
    return isIrregular(node) ? housemates[places[node]] : 0;
  }

  private boolean isIrregular(int node) {
    return node >= 2 * halfPlane || pool[find(ANCHOR, node)] == Stencil.IRREGULAR;
  }

  /** Negative if the node is no unknown. */
  public double anchor(int node) {
    return isIrregular(node) ? sparse.anchors[places[node]] : pool[find(ANCHOR, node)];
  }

  /** Lists all of a node's links, for the four methods below, and returns how many it has. */
  public int listLinks(int node) {
    links = 0;
    if (node < 2 * halfPlane) {
      int paired = paired(node);
      boolean even = ((node < halfPlane ? node : paired + halfRow) / halfRow & 1) == 0;
      list(Target.of(paired, 0, 0), pool[find(PAIRED, node)]);
      list(Target.of(paired + (even ? -1 : 1), 0, 0), pool[find(STEPPED, node)]);
      list(Target.of(paired + halfRow, 1, 0), pool[find(NORTH, node)]);
      list(Target.of(paired - halfRow, 1, 0), pool[findSouth(node)]);
      list(Target.of(node, 2, 1), pool[find(UP, node)]);
      list(Target.of(node, 2, -1), pool[findDown(node)]);
    }
    if (isIrregular(node)) {
      listSparse(sparse.firstLinks[places[node]], sparse.firstLinks[places[node] + 1]);
    }
    return links;
  }

  private void list(int target, double conductance) {
    targets[links] = target;
    conductances[links] = conductance;
    links += conductance > 0 ? 1 : 0;
  }

  private void listSparse(int from, int to) {
    if (links + to - from > targets.length) {
      targets = Arrays.copyOf(targets, 2 * (links + to - from));
      conductances = Arrays.copyOf(conductances, targets.length);
    }
    for (int link = from; link < to; link++) {
      list(sparse.targets[link], sparse.conductances[link]);
    }
  }

  /** The node at a listed link's other end. */
  public int other(int link) {
    return Target.node(targets[link]);
  }

  /** How many planes on that is: -1, 0 or 1. */
  public int step(int link) {
    return Target.step(targets[link]);
  }

  public int direction(int link) {
    return Target.direction(targets[link]);
  }

  public double conductance(int link) {
    return conductances[link];
  }
}
