package org.overrelax.server.api;

import static org.overrelax.server.api.Replies.reply;

import com.google.protobuf.Empty;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Role;
import org.overrelax.proto.v1.Creation;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.JobId;
import org.overrelax.proto.v1.JobList;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobView;
import org.overrelax.proto.v1.Listing;
import org.overrelax.proto.v1.OperatorServiceGrpc;
import org.overrelax.proto.v1.Regrouping;
import org.overrelax.proto.v1.Rotation;
import org.overrelax.proto.v1.SolverName;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.proto.v1.Watching;
import org.overrelax.server.schedule.EventLoop;
import org.overrelax.server.schedule.Scheduler;
import org.overrelax.server.state.Keyring;
import org.overrelax.server.state.StateFolder;

/** What {@code sor submit} and the console call. */
public final class OperatorApi extends OperatorServiceGrpc.OperatorServiceImplBase {
  private static final Logger LOG = Logger.getLogger("overrelax");
  private static final int MAX_WATCH_MILLIS = 10_000;
  private static final int MAX_LISTED = 10_000;

  private final EventLoop loop;
  private final Scheduler scheduler;
  private final StateFolder state;
  private final Keyring keys;
  private final Runnable onHalt;

  public OperatorApi(
      EventLoop loop, Scheduler scheduler, StateFolder state, Keyring keys, Runnable onHalt) {
    this.loop = loop;
    this.scheduler = scheduler;
    this.state = state;
    this.keys = keys;
    this.onHalt = onHalt;
  }

  @Override
  public void create(Creation creation, StreamObserver<JobRecord> caller) {
    reply(caller, () -> loop.call(() -> scheduler.create(creation)));
  }

  @Override
  public void watch(Watching watching, StreamObserver<JobView> caller) {
    reply(
        caller,
        () -> {
          CountDownLatch end = loop.call(() -> scheduler.views().endOf(watching.getId()));
          var _ =
              end.await(Math.min(watching.getMillis(), MAX_WATCH_MILLIS), TimeUnit.MILLISECONDS);
          return loop.call(() -> scheduler.views().job(watching.getId()));
        });
  }

  @Override
  public void list(Listing listing, StreamObserver<JobList> caller) {
    reply(caller, () -> list(Math.clamp(listing.getLatest(), 0, MAX_LISTED)));
  }

  private JobList list(int latest) throws IOException {
    var jobs = new TreeMap<Long, JobRecord>();
    loop.call(() -> scheduler.views().liveRecords()).forEach(job -> jobs.put(job.getId(), job));
    List<Long> ended =
        state.jobs().reversed().stream().filter(id -> !jobs.containsKey(id)).limit(latest).toList();
    for (long id : ended) {
      try {
        JobRecord.Builder job = state.job(id).record().toBuilder();
        if (job.hasEnding()) {
          job.getEndingBuilder().clearHistory();
        }
        jobs.put(id, job.build());
      } catch (IOException e) {
        if (state.job(id).hasRecord()) {
          var unreadable = JobRecord.newBuilder().setId(id).setState(JobRecord.State.STATE_FAILED);
          jobs.put(id, unreadable.setNote("its record is damaged").build());
        }
      }
    }
    return JobList.newBuilder().addAllJobs(jobs.values()).build();
  }

  @Override
  public void cancel(JobId job, StreamObserver<JobRecord> caller) {
    reply(caller, () -> loop.call(() -> scheduler.cancel(job.getId())));
  }

  @Override
  public void remove(JobId job, StreamObserver<JobRecord> caller) {
    reply(caller, () -> loop.call(() -> scheduler.remove(job.getId())));
  }

  @Override
  public void survey(Empty nothing, StreamObserver<FleetView> caller) {
    reply(caller, () -> loop.call(() -> scheduler.views().fleet()));
  }

  @Override
  public void drain(SolverName solver, StreamObserver<SolverView> caller) {
    reply(caller, () -> loop.call(() -> scheduler.solvers().drain(solver.getName())));
  }

  @Override
  public void regroup(Regrouping change, StreamObserver<SolverView> caller) {
    reply(caller, () -> loop.call(() -> scheduler.solvers().regroup(change)));
  }

  @Override
  public void halt(Empty nothing, StreamObserver<Empty> caller) {
    loop.post(() -> {
      var _ =
          scheduler
              .halt()
              .thenRun(() -> {
                reply(caller, () -> nothing);
                onHalt.run();
              });
    });
  }

  @Override
  public void rotate(Rotation rotation, StreamObserver<Empty> caller) {
    reply(
        caller,
        () -> {
          Role role =
              Role.of(rotation.getRole())
                  .orElseThrow(() -> new BadInputException("a token is 'solver' or 'operator'"));
          keys.rotate(role);
          LOG.info("the " + role.key() + " token was rotated");
          if (role == Role.SOLVER) {
            loop.post(scheduler.solvers()::hangUpAll);
          }
          return Empty.getDefaultInstance();
        });
  }
}
