package org.overrelax.server.schedule;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.logging.Logger;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.Creation;
import org.overrelax.proto.v1.Hello;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobRecord.State;
import org.overrelax.proto.v1.Regrouping;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.proto.v1.Standing;
import org.overrelax.server.relay.Line;
import org.overrelax.server.relay.Spool;
import org.overrelax.server.state.StateFolder;

/**
 * Takes in what solvers and operators say. One thread calls it, and its only clock is {@link
 * #tick}.
 */
public final class Scheduler {
  private static final Logger LOG = Logger.getLogger("overrelax");

  private final Policy policy;
  private final Roster roster = new Roster();
  private final JobTable jobs;
  private final Attempts attempts;
  private final Dispatcher dispatcher;
  private final CompletableFuture<Boolean> halted = new CompletableFuture<>();
  private boolean halting;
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
      Spool spool,
      MeterRegistry meters,
      Executor events,
      Executor slowWork)
      throws IOException {
    this.policy = policy;
    jobs = new JobTable(state, meters);
    attempts = new Attempts(jobs, policy, spool, meters, events, () -> now);
    dispatcher =
        new Dispatcher(
            jobs, roster, attempts, policy, new Chains(jobs, attempts, policy, events, slowWork));
    jobs.live().stream().filter(job -> job.is(State.STATE_RUNNING)).forEach(attempts::interrupted);
  }

  public Views views() {
    return new Views(roster, jobs);
  }

  public FileAccess files() {
    return new FileAccess(roster, jobs, attempts, now, this::dispatch);
  }

  public void tick() {
    now += policy.tick();
    for (Member member : roster.all()) {
      if (member.line != null && member.line.wasHeard()) {
        member.heardAt = now;
      }
      // Launchers follow SIGTERM with SIGKILL, so one that breaks off while leaving seldom returns.
      double grace = member.leaving ? policy.grace() / 2 : policy.grace();
      if (member.line == null && now - member.heardAt >= grace) {
        lose(member, "was disconnected");
      } else if (now - member.heardAt >= policy.silence()) {
        lose(member, "fell silent");
      }
    }
    dispatch();
  }

  public void join(Hello hello, Line line) {
    try {
      Member member = roster.withSession(hello.getSession()).orElseGet(() -> admit(hello));
      if (member.line != null) {
        member.line.close(Status.UNAVAILABLE.withDescription("a newer stream took over"));
      }
      member.line = line;
      member.heardAt = now;
      member.leaving |= halting;
      member.assign(member.attempt);
    } catch (StatusRuntimeException refusal) {
      line.close(refusal.getStatus());
    }
  }

  private Member admit(Hello hello) {
    roster
        .named(hello.getName())
        .filter(namesake -> namesake.line == null && namesake.host.equals(hello.getHost()))
        .ifPresent(namesake -> lose(namesake, "was restarted"));
    return roster.admit(hello, now);
  }

  public void report(String session, Line line, Standing standing) {
    Member member = roster.withSession(session).orElse(null);
    if (member == null || !line.equals(member.line)) {
      return;
    }
    boolean news = !member.isMeasured() || standing.getWork().hasFailure();
    if (isSane(standing.getCapacity())) {
      if (!member.isMeasured()) {

        LOG.info("solver " + member.name + " joined: " + Views.describe(standing.getCapacity()));
      }
      member.capacity = standing.getCapacity();
    }
    if (standing.getLeaving()) {
      drain(member);
    }
    attempts.hear(member, standing.getWork());
    if (news) {
      dispatch();
    }
  }

  private static boolean isSane(Capacity capacity) {
    var link = capacity.getLink();
    return capacity.getSpeed() >= 1
        && link.getBandwidth() >= 1
        && link.getLatency() >= 0
        && Double.isFinite(capacity.getSpeed() + link.getBandwidth() + link.getLatency());
  }

  public void hangUp(String session, Line line) {
    Member member = roster.withSession(session).orElse(null);
    if (member == null || !line.equals(member.line)) {
      return;
    }
    member.line = null;
    member.heardAt = now;
    if (member.leaving && member.attempt == null) {
      lose(member, "left");
    }
  }

  /** Makes every solver show its token again. Those that can lose nothing. */
  public void hangUpAll() {
    for (Member member : roster.all()) {
      if (member.line != null) {
        member.line.close(Status.UNAVAILABLE.withDescription("the token was rotated"));
      }
    }
  }

  private void lose(Member member, String how) {
    LOG.info("solver " + member.name + " " + how);
    roster.remove(member);
    if (member.line != null) {
      member.line.close(Status.UNAVAILABLE.withDescription("this solver " + how));
      member.line = null;
    }
    Attempt attempt = member.attempt;
    if (attempt != null && !attempt.solved.containsKey(attempt.part(member))) {
      attempts.lose(attempt, "solver " + member.name + " " + how);
    }
  }

  public JobRecord create(Creation creation) throws IOException {
    if (halting) {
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

  public SolverView drain(String name) {
    Member member = roster.require(name);
    drain(member);
    return views().of(member);
  }

  private void drain(Member member) {
    if (member.leaving) {
      return;
    }
    member.leaving = true;
    if (member.attempt == null) {
      member.brief();
    } else {
      attempts.handBack(member.attempt, "solver " + member.name + " is leaving");
    }
  }

  public SolverView regroup(Regrouping change) {
    Member member = roster.require(change.getSolver());
    List<String> joining =
        change.getJoinList().stream().map(group -> Protocol.plain(group, Policy.MAX_NAME)).toList();
    if (member.groups.size() + joining.size() > Policy.MAX_GROUPS) {
      throw Refusal.of(
          Status.INVALID_ARGUMENT, "a solver has at most %d groups", Policy.MAX_GROUPS);
    }
    member.groups.addAll(joining);
    change.getLeaveList().forEach(member.groups::remove);
    member.brief();
    return views().of(member);
  }

  /** Completes once every job is at a checkpoint and every solver has gone. */
  public CompletableFuture<Boolean> halt() {
    halting = true;
    roster.all().forEach(this::drain);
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
    if (halting && roster.all().isEmpty()) {
      halted.complete(true);
    }
  }
}
