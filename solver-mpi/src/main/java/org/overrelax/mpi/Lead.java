package org.overrelax.mpi;

import java.util.ArrayList;
import java.util.List;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Timing;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Topic;
import org.overrelax.standalone.Crew;

/**
 * Rank 0's part in one attempt. It solves its own slab as any rank does, while the cluster's
 * inputs, checkpoints and solution stream through it.
 *
 * @param threads by rank
 */
record Lead(
    Mailbox mail, Balancer.Deal deal, Link link, List<Integer> threads, Crew.Attempt attempt) {
  /**
   * A solved slab.
   *
   * @param timings by rank
   */
  record Done(Crew.Solved slab, Seating seating, List<Timing> timings) {}

  Done solve() {
    var resume = attempt.resume().map(c -> new Order.Resume(c.iteration(), c.scalars()));
    for (int rank = 1; rank < mail.size(); rank++) {
      var order = new Order.Solve(attempt.job(), seating(), link, threads.get(rank), resume);
      mail.send(rank, Topic.ORDER, order.toBytes());
    }
    try {
      return collect(solveOwnSlab());
    } catch (RuntimeException | Error e) {
      mail.announce(Topic.END);
      throw e;
    }
  }

  private Seating seating() {
    return deal.seating;
  }

  private Crew.Solved solveOwnSlab() {
    Job job = attempt.job();
    var gateway = new Gateway(mail, seating(), attempt.exchange());
    try (var exchange = new RankExchange(mail, seating(), link, gateway)) {
      var pacer = new Pacer(exchange::waitedNanos, seconds -> deal.observe(0, seconds));
      PlaneSource inputs = shared(attempt.inputs(), job.inputBytesPerPlane());
      var resume = attempt.resume().map(c -> with(c, shared(c.planes(), job.stateBytesPerPlane())));
      return Follower.ownCrew(threads.getFirst())
          .solve(new Crew.Attempt(job, exchange, inputs, resume, new ClusterMonitor(this, pacer)));
    }
  }

  /** Rank 0's slab comes first, so serving the others after it reads the source in order. */
  private PlaneSource shared(PlaneSource source, long recordBytes) {
    return (plane, into) -> {
      source.read(plane, into);
      if (plane == seating().slabs().to(seating().solver()) - 1) {
        for (int part : seating().followersWithPlanes()) {
          RemotePlanes.serve(mail, seating().rankOf(part), source, recordBytes);
        }
      }
    };
  }

  private Done collect(Crew.Solved own) {
    var timings = new ArrayList<>(List.of(own.timing()));
    try {
      while (timings.size() < mail.size()) {
        timings.add(Figures.timing(mail.receive(timings.size(), Topic.REPORT).open()));
      }
    } catch (RuntimeException e) {
      own.close();
      throw e;
    }
    var solution = new GatheredPlanes(mail, seating(), own.solution());
    Runnable release =
        () -> {
          solution.close();
          mail.announce(Topic.END);
          own.close();
        };
    return new Done(
        new Crew.Solved(own.outcome(), together(timings), solution, release), seating(), timings);
  }

  /**
   * The cluster computes for as long as its busiest rank does, and waits as long as that rank
   * waits: its figures show what the cluster's slab costs.
   */
  private static Timing together(List<Timing> timings) {
    Timing busiest = timings.getFirst();
    for (Timing timing : timings) {
      busiest = timing.compute() > busiest.compute() ? timing : busiest;
    }
    return new Timing(
        timings.getFirst().read(),
        busiest.setup(),
        busiest.solve(),
        busiest.compute(),
        busiest.communication(),
        busiest.idle());
  }

  private static Checkpoint with(Checkpoint checkpoint, PlaneSource planes) {
    return new Checkpoint(checkpoint.iteration(), checkpoint.scalars(), planes);
  }

  /** Follows the ranks' pace, and shows the attempt's monitor the whole cluster's checkpoint. */
  private record ClusterMonitor(Lead lead, Pacer pacer) implements Monitor {
    @Override
    public void progress(Progress progress) {
      pacer.reach(progress.iteration());
      lead.mail.drain(
          Topic.PACE, letter -> lead.deal.observe(letter.sender(), Figures.number(letter.open())));
      lead.attempt.monitor().progress(progress);
    }

    @Override
    public boolean wantsCheckpoint() {
      return lead.attempt.monitor().wantsCheckpoint();
    }

    @Override
    public void checkpoint(Checkpoint checkpoint) {
      pacer.interrupt();
      try (var planes = new GatheredPlanes(lead.mail, lead.seating(), checkpoint.planes())) {
        lead.attempt.monitor().checkpoint(with(checkpoint, planes));
      }
    }
  }
}
