package org.overrelax.core.level;

import java.util.Arrays;
import org.overrelax.core.kernel.Workers;

/**
 * Temporal blocking. Several stages cross the planes together, each lagging just far enough behind
 * the one before, so that memory is read once for them all. Large planes are crossed in tiles of
 * rows, skewed likewise, that fit the last cache, and a tile in bands that fit a core's own.
 *
 * <p>Threads take runs of planes. Each stage stops short of a run's ends by its lag, and the wedges
 * that this leaves between the runs are filled in afterwards.
 */
final class Wavefront {
  /** Bounds on how far the last stage of a group may lag behind the first. */
  private static final int SHORTEST_LAG = 15;

  private static final int LONGEST_LAG = 63;

  /** The planes that a stage does before the next takes its turn. */
  private static final int STRIDE = 4;

  /** What a thread's tile may take of the caches, over all its planes. */
  private static final long TILE_BYTES = 14 << 20;

  /** What a band may take of one plane. */
  private static final long BAND_BYTES = 128 << 10;

  /** Below this many cells, handing work to another thread costs more than it saves. */
  private static final long CELLS_PER_THREAD = 8192;

  private final Shape shape;
  private final Workers workers;
  private final int threads;
  private final long rowBytes;
  private final int longestLag;

  Wavefront(Level level) {
    shape = level.shape;
    workers = level.context.workers();
    long cells = (long) shape.cellsPerPlane() * (level.window.to() - level.window.from());
    threads = Math.clamp(cells / CELLS_PER_THREAD, 1, workers.count());
    rowBytes = 2 * 16L * shape.halfRow() + level.operatorBytesPerRow();
    // A tile lower than twice its skew would be read from memory too often.
    int lag = LONGEST_LAG;
    while (lag > SHORTEST_LAG && tileRows(lag) < Math.min(shape.rows(), 2 * lag)) {
      lag--;
    }
    longestLag = lag;
  }

  private long tileRows(int lag) {
    return TILE_BYTES / rowBytes / (lag + STRIDE + 2);
  }

  /** How far each stage stays behind the first, so that none overtakes what another reads. */
  static int[] lags(Stage[] stages) {
    int[] lags = new int[stages.length];
    for (int s = 1; s < stages.length; s++) {
      lags[s] = lags[s - 1] + Math.max(stages[s - 1].radius(), stages[s].radius());
    }
    return lags;
  }

  /** Runs each stage s on the planes from {@code firsts[s]} up to {@code ends[s]}. */
  void run(Stage[] stages, int[] firsts, int[] ends) {
    run(stages, firsts, ends, threads, 0);
  }

  /** Runs two regions that lie too far apart to affect each other. */
  void runBoth(Stage[] stages, int[] firsts, int[] ends, int[] otherFirsts, int[] otherEnds) {
    if (threads == 2 && firsts[0] < ends[0] && otherFirsts[0] < otherEnds[0]) {
      workers.run(
          2,
          (i, worker) ->
              run(stages, i == 0 ? firsts : otherFirsts, i == 0 ? ends : otherEnds, 1, worker));
    } else {
      run(stages, firsts, ends);
      run(stages, otherFirsts, otherEnds);
    }
  }

  private void run(Stage[] stages, int[] firsts, int[] ends, int threads, int worker) {
    int[] lags = lags(stages);
    for (int first = 0; first < stages.length; ) {
      int room = (ends[first] - firsts[first]) / threads;
      int most = threads == 1 ? longestLag : Math.clamp((room - 4) / 2, 0, longestLag);
      int end = first + 1;
      while (end < stages.length && lags[end] - lags[first] <= most) {
        end++;
      }
      var group =
          new Group(
              Arrays.copyOfRange(stages, first, end),
              Arrays.copyOfRange(firsts, first, end),
              Arrays.copyOfRange(ends, first, end));
      group.run(threads, worker);
      first = end;
    }
  }

  private final class Group {
    private final Stage[] stages;
    private final int[] firsts;
    private final int[] ends;
    private final int[] lags;
    private final int lag;

    Group(Stage[] stages, int[] firsts, int[] ends) {
      this.stages = stages;
      this.firsts = firsts;
      this.ends = ends;
      lags = lags(stages);
      lag = lags[lags.length - 1];
    }

    void run(int threads, int caller) {
      int from = Integer.MIN_VALUE;
      int to = Integer.MAX_VALUE;
      for (int s = 0; s < stages.length; s++) {
        from = Math.max(from, firsts[s]);
        to = Math.min(to, ends[s]);
      }
      int possible = (to - from) / (lag == 0 ? 1 : 2 * lag + 4);
      if (threads == 1 || possible < 2) {
        cross(firsts, ends, caller);
        return;
      }
      // Several runs a thread even out the load, while the wedges stay a small share of the work.
      int runs = Math.min(possible, threads * Math.clamp(possible / (3 * threads), 1, 8));
      // One run is in two halves, one at each end, so that there are as many wedges as runs.
      int[] cuts = new int[runs];
      for (int i = 0; i < runs; i++) {
        cuts[i] = Workers.cut(from, to, 2 * i + 1, 2 * runs);
      }
      workers.run(
          runs + 1,
          (i, worker) ->
              cross(
                  i == runs ? firsts : slope(cuts[i], 1),
                  i == runs - 1 ? ends : slope(cuts[(i + 1) % (runs + 1)], -1),
                  worker));
      if (lag > 0) {
        workers.run(runs, (i, worker) -> cross(slope(cuts[i], -1), slope(cuts[i], 1), worker));
      }
    }

    private int[] slope(int cut, int sign) {
      int[] planes = new int[lags.length];
      for (int s = 0; s < planes.length; s++) {
        planes[s] = cut + sign * lags[s];
      }
      return planes;
    }

    private void cross(int[] from, int[] to, int worker) {
      int start = Integer.MAX_VALUE;
      int stop = Integer.MIN_VALUE;
      for (int s = 0; s < stages.length; s++) {
        start = Math.min(start, from[s] + lags[s]);
        stop = Math.max(stop, to[s] + lags[s]);
      }
      int rows = shape.rows();
      // A wrap across the rows would reach into a tile that has not caught up.
      boolean whole = shape.isPeriodic(1);
      for (Stage stage : stages) {
        whole |= stage.wholePlanes();
      }
      int tiles = whole ? 1 : (int) Math.ceilDiv(rows, Math.max(8, tileRows(lag)));
      int bands = whole ? 1 : (int) Math.ceilDiv(rows / tiles, Math.max(4, BAND_BYTES / rowBytes));
      for (int tile = 0; tile < tiles; tile++) {
        for (int front = start; front < stop; front += STRIDE) {
          for (int band = tile * bands; band < (tile + 1) * bands; band++) {
            int bottom = Workers.cut(0, rows + lag, band, tiles * bands);
            int top = Workers.cut(0, rows + lag, band + 1, tiles * bands);
            advance(front, from, to, bottom, top, worker);
          }
        }
      }
    }

    private void advance(int front, int[] from, int[] to, int bottom, int top, int worker) {
      for (int s = 0; s < stages.length; s++) {
        int fromRow = Math.max(0, bottom - lags[s]);
        int toRow = Math.min(shape.rows(), top - lags[s]);
        int end = Math.min(to[s], front + STRIDE - lags[s]);
        for (int plane = Math.max(from[s], front - lags[s]);
            plane < end && fromRow < toRow;
            plane++) {
          stages[s].body().run(plane, fromRow, toRow, worker);
        }
      }
    }
  }
}
