package org.overrelax.mpi;

import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Progress;
import org.overrelax.core.local.Machine;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Post;
import org.overrelax.mpi.post.Topic;
import org.overrelax.standalone.Crew;
import org.overrelax.standalone.Workstation;

/** The life of every rank but 0: one order an attempt, until it is dismissed. */
final class Follower {
  /** Rank 0 has ended the attempt. */
  private static final class Ended extends RuntimeException {}

  private Follower() {}

  static void follow(Post post) {
    for (long attempt = 1; ; attempt++) {
      Mailbox mail = post.open(attempt);
      try {
        Order order = Order.fromBytes(mail.receive(0, Topic.ORDER).open());
        mail.interruptOn(
            Topic.END,
            letter -> {
              letter.close();
              throw new Ended();
            });
        switch (order) {
          case Order.WeighMemory _ -> report(mail, (double) Machine.availableMemory());
          case Order.MeasureSpeed(int threads) -> report(mail, ownCrew(threads).speed());
          case Order.Solve solve -> solve(mail, solve);
          case Order.Dismiss _ -> {
            return;
          }
        }
      } catch (Ended _) {
        // The next order follows.
      } catch (RuntimeException | Error e) {
        mail.send(0, Topic.FAILURE, Failure.toBytes(e));
      }
    }
  }

  /** A rank's own threads. */
  static Crew ownCrew(int threads) {
    return new Workstation(threads, Machine::availableMemory);
  }

  private static void report(Mailbox mail, double figure) {
    mail.send(0, Topic.REPORT, Figures.toBytes(figure));
  }

  private static void solve(Mailbox mail, Order.Solve order) {
    Job job = order.job();
    int to = order.seating().slabs().to(order.seating().partOf(mail.rank()));
    try (var exchange =
            new RankExchange(mail, order.seating(), order.link(), RankExchange.toParent(mail));
        var inputs = new RemotePlanes(mail, 0, to);
        var state = new RemotePlanes(mail, 0, to)) {
      var resume = order.resume().map(r -> new Checkpoint(r.iteration(), r.scalars(), state));
      Monitor monitor =
          order.seating().planesOf(mail.rank()) == 0 ? Monitor.NONE : monitor(mail, job, exchange);
      var attempt = new Crew.Attempt(job, exchange, inputs, resume, monitor);
      try (Crew.Solved solved = ownCrew(order.threads()).solve(attempt)) {
        mail.send(0, Topic.REPORT, Figures.toBytes(solved.timing()));
        RemotePlanes.serve(mail, 0, solved.solution(), job.solutionBytesPerPlane());
      }
    }
  }

  /** Tells rank 0 this rank's pace, and serves it this rank's planes of each checkpoint. */
  private static Monitor monitor(Mailbox mail, Job job, RankExchange exchange) {
    var pacer =
        new Pacer(
            exchange::waitedNanos, seconds -> mail.send(0, Topic.PACE, Figures.toBytes(seconds)));
    return new Monitor() {
      @Override
      public void progress(Progress progress) {
        pacer.reach(progress.iteration());
      }

      @Override
      public void checkpoint(Checkpoint checkpoint) {
        pacer.interrupt();
        RemotePlanes.serve(mail, 0, checkpoint.planes(), job.stateBytesPerPlane());
      }
    };
  }
}
