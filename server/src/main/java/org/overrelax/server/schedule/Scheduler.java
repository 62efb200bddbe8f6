package org.overrelax.server.schedule;

import io.grpc.Status;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.overrelax.proto.v1.Creation;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.server.relay.OverlapSpool;
import org.overrelax.server.state.StateFolder;

/**
 * The coordinator's jobs and solvers. One thread calls it and the parts that it hands out, and its
 * only clock is {@link #tick}.
 */
public final class Scheduler {

  private final Policy policy;
  private final Roster roster = new Roster();
  private final JobTable jobs;
  private final Attempts attempts;
  private final Dispatcher dispatcher;
  private final Membership membership;
  private final CompletableFuture<Boolean> halted = new CompletableFuture<>();
  private double now;

  /**
   * Takes up the jobs in a state folder.
   *
   * @param events runs a task later, on the scheduler's thread
   * @param slowWork runs a task on some other thread
   */
  public Scheduler(
      StateFolder state,
      Policy policy,
      OverlapSpool spool,
      MeterRegistry meters,
      Executor events,
      Executor slowWork)
      throws IOException {
    this.policy = policy;
    jobs = new JobTable(state, meters);
    attempts = new Attempts(jobs, policy, spool, meters, events, () -> now);
    dispatcher =
        new Dispatcher(
            jobs,
            roster,
            attempts,
            policy,
            new Successors(jobs, attempts, policy, events, slowWork));
    membership = new Membership(roster, attempts, views(), policy, () -> now, this::dispatch);
    jobs.live().stream().filter(job -> job.is(State.STATE_RUNNING)).forEach(attempts::interrupted);
  }

  public Views views() {
    return new Views(roster, jobs);
  }

  public Membership solvers() {
    return membership;
  }

  public FileAccess files() {
    return new FileAccess(roster, jobs, attempts, now, this::dispatch);
  }

  public void tick() {
    now += policy.tick();
    membership.checkPulses();
    dispatch();
  }

  public JobRecord create(Creation creation) throws IOException {
    if (membership.isHalting()) {
      throw Refusal.of(Status.FAILED_PRECONDITION, "the coordinator is halting");
    }
    return jobs.create(creation, now).record;
  }

  public JobRecord cancel(long id) throws IOException {
    jobs.find(id).filter(job -> !job.hasEnded()).ifPresent(attempts::cancel);
    dispatch();
    return jobs.record(id);
  }

  public JobRecord remove(long id) throws IOException {
    return jobs.remove(id);
  }

  /** Completes once every job is at a checkpoint and every solver has gone. */
  public CompletableFuture<Boolean> halt() {
    membership.halt();
    return halted;
  }

  /** Frees the overlap files of running jobs. Nothing is written: a stop is as safe as a kill. */
  public void stop() {
    for (JobEntry job : jobs.live()) {
      if (job.attempt != null) {
        job.attempt.relay.close();
      }
    }
  }

  private void dispatch() {
    dispatcher.dispatch(now);
    if (membership.isHalting() && roster.all().isEmpty()) {
      halted.complete(true);
    }
  }
}
