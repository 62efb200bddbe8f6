package org.overrelax.server.schedule;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.Hello;
import org.overrelax.proto.v1.Regrouping;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.proto.v1.Standing;
import org.overrelax.server.relay.Line;

/** How solvers join, report, leave and are given up, and what each means for their attempts. */
public final class Membership {
  private static final Logger LOG = Logger.getLogger("overrelax");

  private final Roster roster;
  private final Attempts attempts;
  private final Views views;
  private final Policy policy;
  private final DoubleSupplier clock;
  private final Runnable dispatch;
  private boolean halting;

  Membership(
      Roster roster,
      Attempts attempts,
      Views views,
      Policy policy,
      DoubleSupplier clock,
      Runnable dispatch) {
    this.roster = roster;
    this.attempts = attempts;
    this.views = views;
    this.policy = policy;
    this.clock = clock;
    this.dispatch = dispatch;
  }

  /** Gives up the solvers that have been disconnected, or silent, for too long. */
  void checkPulses() {
    double now = clock.getAsDouble();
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
  }

  public void join(Hello hello, Line line) {
    try {
      Member member = roster.withSession(hello.getSession()).orElseGet(() -> admit(hello));
      if (member.line != null) {
        member.line.close(Status.UNAVAILABLE.withDescription("a newer stream took over"));
      }
      member.line = line;
      member.heardAt = clock.getAsDouble();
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
    return roster.admit(hello, clock.getAsDouble());
  }

  public void report(String session, Line line, Standing standing) {
    Member member = speaker(session, line);
    if (member == null) {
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
      dispatch.run();
    }
  }

  /** Null if the solver has been given up, or has a newer stream. */
  private @Nullable Member speaker(String session, Line line) {
    return roster.withSession(session).filter(member -> line.equals(member.line)).orElse(null);
  }

  private static boolean isSane(Capacity capacity) {
    var link = capacity.getLink();
    return capacity.getSpeed() >= 1
        && link.getBandwidth() >= 1
        && link.getLatency() >= 0
        && Double.isFinite(capacity.getSpeed() + link.getBandwidth() + link.getLatency());
  }

  public void hangUp(String session, Line line) {
    Member member = speaker(session, line);
    if (member == null) {
      return;
    }
    member.line = null;
    member.heardAt = clock.getAsDouble();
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

  public SolverView drain(String name) {
    Member member = roster.require(name);
    drain(member);
    return views.of(member);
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
    return views.of(member);
  }

  /** Drains every solver, and any that joins later. */
  void halt() {
    halting = true;
    roster.all().forEach(this::drain);
  }

  boolean isHalting() {
    return halting;
  }
}
