package org.overrelax.server.relay;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The status of the overlap file from each solver to each other. An entry is SENT at first. An
 * upload is allowed only then, and makes it RECEIVED; a download is allowed only then, and its
 * confirmation makes it SENT again. So no solver can compute on a stale boundary. The lock covers
 * the check and the flip, never the bytes.
 *
 * @param <F> a file
 */
public final class StatusMatrix<F> {
  /** What became of an uploaded file. */
  public enum Upload {
    /** The entry is now RECEIVED, and the file may be downloaded. */
    RECEIVED,
    /** The receiver is still in the round before. The file waits for its confirmation. */
    PARKED,
    /** The file is a repeat, or the matrix is closed. */
    DROPPED
  }

  /** The files whose entries became SENT, and the parked ones that became RECEIVED after them. */
  public record Flips<F>(List<F> sent, List<F> received) {}

  /** The entries for one receiver, by sender. Those that hold no file are SENT. */
  private static final class Column<F> {
    long round;
    Map<Integer, F> received = new TreeMap<>();
    Map<Integer, F> parked = new TreeMap<>();
  }

  @GuardedBy("this")
  private final List<Column<F>> columns = new ArrayList<>();

  @GuardedBy("this")
  private boolean closed;

  public StatusMatrix(int solvers) {
    while (columns.size() < solvers) {
      columns.add(new Column<>());
    }
  }

  /** Refuses a file from a round that no sender can have reached. */
  public synchronized Upload upload(int from, int to, long round, F file) {
    Column<F> column = columns.get(to);
    checkArgument(round <= column.round + 1, "a file for round %s came too early", round);
    boolean early = round > column.round;
    if (closed
        || round < column.round
        || (early ? column.parked : column.received).putIfAbsent(from, file) != null) {
      return Upload.DROPPED;
    }
    return early ? Upload.PARKED : Upload.RECEIVED;
  }

  /** A solver starts a round, and so confirms its downloads of the one before. */
  public synchronized Flips<F> confirm(int to, long round) {
    Column<F> column = columns.get(to);
    checkArgument(round <= column.round + 1, "round %s cannot follow %s", round, column.round);
    if (round <= column.round) {
      return new Flips<>(List.of(), List.of());
    }
    List<F> sent = List.copyOf(column.received.values());
    column.round = round;
    column.received = column.parked;
    column.parked = new TreeMap<>();
    return new Flips<>(sent, List.copyOf(column.received.values()));
  }

  /** The files that a solver may download now, by sender: the RECEIVED entries of its column. */
  public synchronized Map<Integer, F> downloads(int to) {
    return new TreeMap<>(columns.get(to).received);
  }

  /** Gives up every file, and takes no more. */
  public synchronized List<F> close() {
    closed = true;
    var files = new ArrayList<F>();
    for (Column<F> column : columns) {
      for (Map<Integer, F> held : List.of(column.received, column.parked)) {
        files.addAll(held.values());
        held.clear();
      }
    }
    return files;
  }
}
