package org.overrelax.fleet;

import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Progress;
import org.overrelax.standalone.Crew;
import org.overrelax.standalone.ProgressHook;
import org.overrelax.standalone.Workstation;

/** A real one-thread crew, whose pace and claims are a test's to set. Solvers may share one. */
final class Puppet implements Crew {
  /** The iteration from which a job is held. */
  static final int HELD_FROM = 2;

  private final Crew crew = new Workstation(1, () -> 0);
  volatile double speed = 1e9;
  volatile long memory = 1L << 40;

  /** While set, a job's first part stays at its check, but to take a checkpoint. */
  volatile boolean holding;

  /** What each of its planes adds to the time between checks. */
  volatile Duration drag = Duration.ZERO;

  volatile Runnable beforeSolving = () -> {};

  static Puppet holding() {
    var puppet = new Puppet();
    puppet.holding = true;
    return puppet;
  }

  static Puppet ofSpeed(double speed) {
    var puppet = new Puppet();
    puppet.speed = speed;
    return puppet;
  }

  @Override
  public Resources resources() {
    return new Resources(1, memory, List.of());
  }

  @Override
  public double speed() {
    return speed;
  }

  @Override
  public Solved solve(Attempt attempt) {
    beforeSolving.run();
    return crew.solve(
        new Attempt(
            attempt.job(),
            attempt.exchange(),
            attempt.inputs(),
            attempt.resume(),
            new ProgressHook(
                attempt.monitor(),
                progress -> check(attempt.exchange(), attempt.monitor(), progress))));
  }

  private void check(Exchange exchange, Monitor monitor, Progress progress) {
    Uninterruptibles.sleepUninterruptibly(
        drag.multipliedBy(exchange.slabs().size(exchange.self())));
    monitor.progress(progress);
    while (holding
        && exchange.self() == 0
        && progress.iteration() >= HELD_FROM
        && !monitor.wantsCheckpoint()) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
      monitor.progress(progress);
    }
  }
}
