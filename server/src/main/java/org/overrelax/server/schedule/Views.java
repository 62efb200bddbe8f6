package org.overrelax.server.schedule;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.problem.Words;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobView;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.server.relay.ResidualArray;

/** Immutable pictures of the scheduler's state. */
public final class Views {
  private static final int MAX_JOBS_IN_VIEW = 200;

  private final Roster roster;
  private final JobTable jobs;

  Views(Roster roster, JobTable jobs) {
    this.roster = roster;
    this.jobs = jobs;
  }

  /** One word for where a job stands, such as "queued" or "converged". */
  public static String status(JobRecord job) {
    return job.hasEnding() ? job.getEnding().getStatus() : word(job.getState().name());
  }

  /** One of the protocol's constants as users see it. */
  public static String word(String constant) {
    return constant.substring(constant.indexOf('_') + 1).toLowerCase(Locale.ROOT);
  }

  static String describe(Capacity capacity) {
    return String.format(
        Locale.ROOT,
        "%s, %s free, %.3g billion updates a second; link %.2f ms, %s/s",
        Words.count(capacity.getThreads(), "thread"),
        Words.bytes(capacity.getMemory()),
        capacity.getSpeed() / 1e9,
        capacity.getLink().getLatency() * 1e3,
        Words.bytes((long) capacity.getLink().getBandwidth()));
  }

  public FleetView fleet() {
    var fleet = FleetView.newBuilder();
    DoubleSummaryStatistics speeds = speeds();
    roster.all().forEach(member -> fleet.addSolvers(of(member, speeds)));
    jobs.recent().forEach(record -> fleet.addJobs(of(record)));
    List<JobEntry> live = jobs.live();
    for (int i = 0; i < live.size(); i++) {
      if (i < MAX_JOBS_IN_VIEW || live.get(i).attempt != null) {
        fleet.addJobs(of(live.get(i)));
      }
    }
    return fleet
        .setQueued((int) live.stream().filter(job -> job.attempt == null).count())
        .setSpread(speeds.getCount() == 0 ? 1 : speeds.getMax() / speeds.getMin())
        .build();
  }

  public List<JobRecord> liveRecords() {
    return jobs.live().stream().map(job -> job.record).toList();
  }

  public JobView job(long id) throws IOException {
    JobEntry live = jobs.find(id).orElse(null);
    return live == null ? of(jobs.record(id)) : of(live);
  }

  /** Opens when the job has ended. */
  public CountDownLatch endOf(long id) {
    return jobs.find(id).map(job -> job.ended).orElseGet(() -> new CountDownLatch(0));
  }

  SolverView of(Member member) {
    return of(member, speeds());
  }

  private DoubleSummaryStatistics speeds() {
    return roster.all().stream()
        .filter(Member::isMeasured)
        .mapToDouble(member -> member.capacity.getSpeed())
        .summaryStatistics();
  }

  private static SolverView of(Member member, DoubleSummaryStatistics speeds) {
    var view =
        SolverView.newBuilder()
            .setName(member.name)
            .setHost(member.host)
            .setState(stateOf(member))
            .setJob(member.attempt == null ? 0 : member.attempt.job.id())
            .addAllGroups(member.groups)
            .setCapacity(member.capacity)
            .setHeterogeneity(
                member.isMeasured() ? member.capacity.getSpeed() / speeds.getMax() : 0)
            .setSeconds(member.seconds);
    return (member.offer.getName().isEmpty() ? view : view.setOffer(member.offer)).build();
  }

  private static SolverView.State stateOf(Member member) {
    if (member.line == null) {
      return SolverView.State.STATE_UNREACHABLE;
    } else if (member.leaving) {
      return SolverView.State.STATE_LEAVING;
    } else if (member.attempt != null) {
      return SolverView.State.STATE_WORKING;
    }
    return member.isMeasured() ? SolverView.State.STATE_IDLE : SolverView.State.STATE_MEASURING;
  }

  private static JobView of(JobRecord ended) {
    return JobView.newBuilder()
        .setRecord(ended)
        .addAllHistory(ended.getEnding().getHistoryList())
        .build();
  }

  private static JobView of(JobEntry job) {
    var view = JobView.newBuilder().setRecord(job.record).addAllHistory(job.history());
    Attempt attempt = job.attempt;
    if (attempt == null) {
      return view.build();
    }
    List<ResidualArray.Entry> entries = attempt.relay.residuals().entries();
    for (int part = 0; part < entries.size(); part++) {
      JobView.Slab.Builder slab =
          view.addSlabsBuilder()
              .setSolver(attempt.deal.members().get(part).name)
              .setFrom(attempt.deal.slabs().from(part))
              .setTo(attempt.deal.slabs().to(part))
              .setStage(attempt.work.get(part).getStage())
              .setBusySeconds(attempt.work.get(part).getBusySeconds())
              .setArrived(entries.get(part).arrived());
      if (entries.get(part).residual() != Tally.UNMEASURED) {
        slab.setResidual(entries.get(part).residual());
      } else if (entries.size() == 1 && attempt.work.get(part).hasCheck()) {
        slab.setResidual(attempt.work.get(part).getCheck().getResidual()); // It takes no rounds.
      }
    }
    for (int to = 0; to < entries.size(); to++) {
      for (int from : attempt.relay.sendersTo(to)) {
        view.getSlabsBuilder(from).addReceived(to);
      }
    }
    return view.setCheckpoints(attempt.checkpoints.taken)
        .setCheckpointSeconds(attempt.checkpoints.spent)
        .setRound(attempt.relay.residuals().last().round() + 1)
        .build();
  }
}
