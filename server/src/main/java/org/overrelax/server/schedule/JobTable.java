package org.overrelax.server.schedule;

import com.google.common.collect.EvictingQueue;
import com.google.common.primitives.ImmutableDoubleArray;
import io.grpc.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.logging.Logger;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Wall;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Creation;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Request;
import org.overrelax.server.state.JobFolder;
import org.overrelax.server.state.StateFolder;

/** The jobs, in the order that they came. */
final class JobTable {
  private static final Logger LOG = Logger.getLogger("overrelax");
  private static final int RECENT = 10;
  private static final ImmutableDoubleArray ZERO = ImmutableDoubleArray.of(0);

  private final StateFolder state;
  private final MeterRegistry meters;
  private final SortedMap<Long, JobEntry> live = new TreeMap<>();
  private final Queue<JobRecord> recent = EvictingQueue.create(RECENT);

  JobTable(StateFolder state, MeterRegistry meters) throws IOException {
    this.state = state;
    this.meters = meters;
    for (long id : state.jobs()) {
      try {
        load(state.job(id));
      } catch (IOException | BadInputException e) {
        LOG.severe("job " + id + " is skipped, and its files are left as they are: " + e);
      }
    }
  }

  private void load(JobFolder folder) throws IOException {
    if (!folder.hasRecord()) {
      state.remove(folder); // Its creation or its removal was cut short.
      return;
    }
    JobRecord record = folder.record();
    JobEntry.tidy(folder, record);
    if (record.getFinishedMillis() > 0) {
      recent.add(record);
    } else {
      live.put(folder.id(), new JobEntry(folder, outline(folder.description()), record));
    }
  }

  private static Job outline(byte[] description) {
    Job job = Job.fromBytes(description);
    List<Wall> walls = Collections.nCopies(job.walls().size(), new Wall(false, ZERO, ZERO, ZERO));
    return new Job(job.grid(), job.layout(), job.options(), job.supplies(), walls, job.regions());
  }

  List<JobEntry> live() {
    return List.copyOf(live.values());
  }

  List<JobRecord> recent() {
    return List.copyOf(recent);
  }

  Optional<JobEntry> find(long id) {
    return Optional.ofNullable(live.get(id));
  }

  JobFolder folder(long id) {
    JobFolder folder = state.job(id);
    if (!folder.hasRecord()) {
      throw Refusal.of(Status.NOT_FOUND, "there is no job %d; see 'sor jobs'", id);
    }
    return folder;
  }

  JobRecord record(long id) throws IOException {
    JobEntry entry = live.get(id);
    return entry == null ? folder(id).record() : entry.record;
  }

  JobEntry create(Creation creation, double now) throws IOException {
    Request request = creation.getRequest();
    for (JobEntry entry : live.values()) {
      if (!request.getKey().isEmpty() && entry.request().getKey().equals(request.getKey())) {
        return entry;
      }
    }
    byte[] description = creation.getDescription().toByteArray();
    Job outline = outline(description);
    new Admission(this, state.freeBytes()).check(request, outline);
    JobFolder folder = state.newJob();
    var record =
        JobRecord.newBuilder()
            .setId(folder.id())
            .setRequest(
                request.toBuilder()
                    .setName(Protocol.plain(request.getName(), Policy.MAX_NAME))
                    .setGroup(Protocol.plain(request.getGroup(), Policy.MAX_NAME)))
            .setMethod(outline.options().method().name().toLowerCase(Locale.ROOT))
            .setSubmittedMillis(System.currentTimeMillis());
    outline.grid().axes().forEach(axis -> record.addCells(axis.cells()));
    var entry = new JobEntry(folder, outline, record.build());
    folder.saveDescription(description);
    entry.commit(record);
    entry.fedAt = now;
    live.put(entry.id(), entry);
    return entry;
  }

  /** Stores an ended job's record and lets go of it. On a full disk, try again later. */
  void retire(JobEntry entry) {
    try {
      entry.commit(entry.record.toBuilder().setFinishedMillis(System.currentTimeMillis()));
    } catch (IOException e) {
      postpone(entry, e);
      return;
    }
    release(entry);
  }

  /**
   * Until the disk says that a job has ended, a restart takes it up again. So only its drafts may
   * go to make room.
   */
  private static void postpone(JobEntry entry, IOException fault) {
    if (entry.endIsUnsaved) {
      return;
    }
    entry.endIsUnsaved = true;
    entry.tell("the disk refuses the record of its end, so a restart would run it again: " + fault);
    try {
      entry.folder.deleteDrafts(entry.record.getAttempt());
    } catch (IOException e) {
      LOG.warning("job " + entry.id() + ": cannot delete old files: " + e);
    }
  }

  private void release(JobEntry entry) {
    live.remove(entry.id());
    recent.add(entry.record);
    Counter.builder("overrelax.jobs.ended")
        .description("Jobs that have ended")
        .tag("status", Views.status(entry.record))
        .register(meters)
        .increment();
    entry.ended.countDown();
  }

  /** Takes a job whose end is unsaved too, as that is how a full disk gets room. */
  JobRecord remove(long id) throws IOException {
    for (JobEntry entry : live.values()) {
      if (entry.id() == id && !entry.hasEnded()) {
        throw Refusal.of(Status.FAILED_PRECONDITION, "job %d has not ended; cancel it first", id);
      }
      if (entry.request().getAfter() == id && !entry.hasStarted() && !entry.hasEnded()) {
        throw Refusal.of(
            Status.FAILED_PRECONDITION, "job %d follows job %d, and needs it", entry.id(), id);
      }
    }
    JobRecord record = JobRecord.newBuilder().setId(id).setState(State.STATE_FAILED).build();
    try {
      record = record(id);
    } catch (IOException e) {
      LOG.warning("job " + id + " is removed unread: " + e);
    }
    JobFolder folder = folder(id);
    folder.deleteRecord();
    find(id).ifPresent(this::release);
    recent.removeIf(ended -> ended.getId() == id);
    state.remove(folder);
    return record;
  }
}
