package org.overrelax.server.schedule;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.overrelax.core.balance.CostModel;
import org.overrelax.core.balance.Dealer;
import org.overrelax.core.balance.Worker;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.problem.Words;
import org.overrelax.proto.v1.Offer;
import org.overrelax.proto.v1.Request;
import org.overrelax.proto.v1.Request.Balance;
import org.overrelax.proto.v1.Share;

/** Chooses a job's solvers and their slabs. It changes nothing. */
record Planner(JobEntry job, CostModel cost) {
  /** Planes that are pinned to one solver, or that lie between pins and are dealt among several. */
  private record Stretch(int from, int to, boolean pinned, List<Member> members) {
    double load() {
      return (to - from) / members.stream().mapToDouble(m -> m.capacity.getSpeed()).sum();
    }
  }

  boolean admits(Member member) {
    String group = job.request().getGroup();
    return group.isEmpty()
        || member.groups.contains(group)
        || job.request().getPinsList().contains(member.offer);
  }

  Plan plan(List<Member> free) {
    Request request = job.request();
    var pool = new ArrayList<>(free.stream().filter(this::admits).toList());
    int present = pool.size();
    var stretches = new ArrayList<Stretch>();
    int next = 0;
    for (Offer pin : request.getPinsList()) {
      Optional<Member> owner = pool.stream().filter(m -> m.offer.equals(pin)).findFirst();
      if (owner.isEmpty()) {
        return new Plan.Wait("waiting for the solver that offers '" + pin.getName() + "'");
      }
      pool.remove(owner.get());
      stretches.add(new Stretch(next, pin.getFrom(), false, new ArrayList<>()));
      stretches.add(new Stretch(pin.getFrom(), pin.getTo(), true, List.of(owner.get())));
      next = pin.getTo();
    }
    stretches.add(new Stretch(next, job.outline.planes(), false, new ArrayList<>()));
    stretches.removeIf(stretch -> stretch.from() == stretch.to());

    // A job that has started goes on with those that remain.
    int least = Math.max(stretches.size(), job.hasStarted() ? 0 : request.getSolvers());
    if (present < least) {
      return new Plan.Wait(
          "waiting for %s%s; %d free"
              .formatted(
                  Words.count(least, "solver"),
                  request.getGroup().isEmpty() ? "" : " in group '" + request.getGroup() + "'",
                  present));
    }
    long most = Math.max(stretches.size(), most(pool)) - request.getPinsCount();
    double planesEach = (double) job.outline.planes() / Math.clamp(most, 1, present);
    Map<Member, Double> seconds = Maps.toMap(pool, m -> cost.seconds(worker(m, pool), planesEach));
    Comparator<Member> quickest = comparingDouble(m -> seconds.getOrDefault(m, 0.0));
    Comparator<Member> roomiest = comparingLong(m -> -m.capacity.getMemory());
    Plan plan = deal(stretches, pool.stream().sorted(quickest).limit(most).toList());
    return plan instanceof Plan.Deal
        ? plan
        : deal(stretches, pool.stream().sorted(roomiest).limit(most).toList());
  }

  /** Asking for N solvers leaves the rest to other jobs, but for those that join later. */
  private long most(List<Member> pool) {
    if (job.request().getSolvers() == 0) {
      return Policy.MAX_SOLVERS;
    }
    boolean grows = job.request().getBalance() == Balance.BALANCE_DYNAMIC;
    return job.request().getSolvers()
        + pool.stream().filter(member -> grows && member.joinedAt > job.firstDealtAt).count();
  }

  private Plan deal(List<Stretch> stretches, List<Member> chosen) {
    List<Stretch> open = stretches.stream().filter(stretch -> !stretch.pinned()).toList();
    open.forEach(stretch -> stretch.members().clear());
    for (Member member : chosen) {
      open.stream().max(comparingDouble(Stretch::load)).ifPresent(s -> s.members().add(member));
    }
    var members = new ArrayList<Member>();
    var cuts = new ArrayList<>(List.of(0));
    var pinned = new ArrayList<Member>();
    var leftOut = new ArrayList<Share>();
    for (Stretch stretch : stretches) {
      List<Member> crew =
          stretch.members().stream().sorted(Comparator.comparing(m -> m.name)).toList();
      List<Worker> workers = workers(crew);
      var dealer = new Dealer(cost, stretch.to() - stretch.from());
      boolean equal = job.request().getBalance() == Balance.BALANCE_EQUAL;
      Optional<Slabs> slabs = equal ? dealer.equal(workers) : dealer.quickest(workers);
      if (slabs.isEmpty()) {
        return lackOfMemory(dealer, workers, equal);
      }
      for (int i = 0; i < crew.size(); i++) {
        if (slabs.get().size(i) > 0) {
          members.add(crew.get(i));
          cuts.add(stretch.from() + slabs.get().to(i));
        } else {
          String why = equal ? "there are more solvers than planes" : whyNot(dealer, workers, i);
          leftOut.add(share(crew.get(i)).setLeftOut(why).build());
        }
      }
      if (stretch.pinned()) {
        pinned.addAll(crew);
      }
    }
    return new Plan.Deal(members, new Slabs(cuts), pinned, leftOut);
  }

  static Share.Builder share(Member member) {
    return Share.newBuilder().setName(member.name).setSpeed(member.capacity.getSpeed());
  }

  private Plan lackOfMemory(Dealer dealer, List<Worker> workers, boolean equal) {
    int slab = Math.ceilDiv(dealer.planes(), workers.size());
    long needed = job.outline.bytesNeeded(slab) * (equal ? 1 : workers.size());
    var memories = workers.stream().mapToLong(Worker::memory).summaryStatistics();
    return new Plan.Wait(
        (equal
                ? "waiting for memory: an equal slab needs %s, and a solver has only %s free"
                : "waiting for memory: the job needs %s, and its solvers have %s free")
            .formatted(
                Words.bytes(needed), Words.bytes(equal ? memories.getMin() : memories.getSum())));
  }

  private static String whyNot(Dealer dealer, List<Worker> workers, int index) {
    Worker worker = workers.get(index);
    if (dealer.room(worker) == 0) {
      return "its free memory, " + Words.bytes(worker.memory()) + ", is too small for a slab";
    }
    double fastest = workers.stream().mapToDouble(Worker::speed).max().orElseThrow();
    return "at %.3g of the fastest's speed and %.1f ms a round, it would not speed up this job"
        .formatted(worker.speed() / fastest, worker.link().latency() * 1e3);
  }

  List<Worker> workers(List<Member> members) {
    return members.stream().map(member -> worker(member, members)).toList();
  }

  /** Workstation solvers on one host have each reported all of its memory. */
  private Worker worker(Member member, List<Member> company) {
    long sharing =
        member.capacity.getRanksCount() > 0
            ? 1
            : company.stream().filter(other -> other.host.equals(member.host)).count();
    return new Worker(
        speed(member, company),
        member.capacity.getMemory() / sharing,
        new Link(member.capacity.getLink().getLatency(), member.capacity.getLink().getBandwidth()));
  }

  /** A solver not yet seen in this job is taken to do as well, for its speed, as the best seen. */
  private double speed(Member member, List<Member> company) {
    Double seen = job.speeds.get(member.session);
    if (seen != null) {
      return seen;
    }
    double scale =
        company.stream()
            .filter(other -> job.speeds.containsKey(other.session))
            .mapToDouble(
                other -> job.speeds.getOrDefault(other.session, 0.0) / other.capacity.getSpeed())
            .max()
            .orElse(1);
    return member.capacity.getSpeed() * scale;
  }
}
