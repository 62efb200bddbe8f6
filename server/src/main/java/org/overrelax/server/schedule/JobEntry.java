package org.overrelax.server.schedule;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.job.Job;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Check;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Request;
import org.overrelax.server.state.JobFolder;

/** A job that has not ended. Those that have are on disk alone. */
final class JobEntry {
  private static final Logger LOG = Logger.getLogger("overrelax");
  private static final int MAX_EVENTS = 20;
  private static final int MAX_HISTORY = 256;
  static final int MAX_MESSAGE = 1000;

  /** How far a job is with the one that it follows. */
  enum Readiness {
    WAITING,
    SPLICING,
    READY
  }

  final JobFolder folder;

  /** The job without the values on its sides, which can be large. */
  final Job outline;

  final CountDownLatch ended = new CountDownLatch(1);

  /** By solver's session: the speed seen in this job, and the busy time of earlier attempts. */
  final Map<String, Double> speeds = new HashMap<>();

  final Map<String, Double> busyBefore = new HashMap<>();

  JobRecord record;
  Readiness readiness;
  @Nullable Attempt attempt;

  /** When its inputs last grew. */
  double fedAt;

  /** When this coordinator first dealt it. */
  double firstDealtAt = Double.POSITIVE_INFINITY;

  int moves;

  /** It has ended, and the disk has refused the record that says so. */
  boolean endIsUnsaved;

  /** When to try again, if the disk has refused to splice an earlier result into its inputs. */
  double spliceAt;

  private List<Check> history = new ArrayList<>();
  private int stride = 1;

  JobEntry(JobFolder folder, Job outline, JobRecord record) {
    this.folder = folder;
    this.outline = outline;
    this.record = record;
    readiness = request().getAfter() == 0 || hasStarted() ? Readiness.READY : Readiness.WAITING;
  }

  long id() {
    return folder.id();
  }

  Request request() {
    return record.getRequest();
  }

  boolean is(State state) {
    return record.getState() == state;
  }

  boolean hasStarted() {
    return record.getAttempt() > 0;
  }

  boolean hasEnded() {
    return is(State.STATE_FINISHED) || is(State.STATE_FAILED) || is(State.STATE_CANCELLED);
  }

  /** Changes the record only if the disk takes the change. */
  void commit(JobRecord.Builder next) throws IOException {
    JobRecord built = next.build();
    folder.save(built);
    record = built;
    tidy(folder, record);
  }

  /** The record must be on disk. A file that will not go only takes room. */
  static void tidy(JobFolder folder, JobRecord record) {
    try {
      folder.tidy(record);
    } catch (IOException e) {
      LOG.warning("job " + folder.id() + ": cannot delete old files: " + e);
    }
  }

  /** Says why the job waits. */
  void note(String note) {
    if (!note.equals(record.getNote())) {
      record = record.toBuilder().setNote(note).build();
    }
  }

  /** Tells the log and the job's owner what has happened. */
  void tell(String event) {
    String text = Protocol.plain(event, MAX_MESSAGE);
    LOG.info("job " + id() + ": " + text);
    var events = new ArrayList<>(record.getEventsList());
    events.add(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + text);
    List<String> latest = events.subList(Math.max(0, events.size() - MAX_EVENTS), events.size());
    record = record.toBuilder().clearEvents().addAllEvents(latest).build();
  }

  List<Check> history() {
    return List.copyOf(history);
  }

  /** Keeps evenly spaced checks, and the latest. */
  void observe(Check check) {
    history.removeIf(earlier -> earlier.getIteration() >= check.getIteration());
    int size = history.size();
    if (size >= 2
        && history.getLast().getIteration() - history.get(size - 2).getIteration() < stride) {
      history.removeLast();
    }
    history.add(check);
    if (history.size() > MAX_HISTORY) {
      List<Check> all = history;
      history =
          new ArrayList<>(
              IntStream.rangeClosed(0, MAX_HISTORY / 2).mapToObj(i -> all.get(2 * i)).toList());
      stride = Math.max(stride, check.getIteration() / history.size());
    }
  }
}
