package org.overrelax.core.balance;

import java.util.List;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;

/**
 * A rough forecast of a job's time, good for comparing one deal with another.
 *
 * @param iterations how many are still to come
 */
public record CostModel(Job job, double iterations) {
  /** Checkpoints this many times their cost apart take 4 % of the time. */
  public static final double CHECKPOINT_RATIO = 25;

  /** Bytes a second to a slow disk. */
  private static final double DISK_SPEED = 200e6;

  /** Each part also relaxes, packs and unpacks its overlaps. */
  static final int OVERLAP_PLANES = 2;

  private static final Iteration SOR = new Iteration(1, 0.125, 2);
  private static final Iteration MULTIGRID = new Iteration(20, 10, 12);

  /** What one iteration takes: work in sweeps, rounds, and planes sent to each neighbour. */
  private record Iteration(double sweeps, double rounds, double planes) {}

  /** For a job that has not started. */
  public static CostModel of(Job job) {
    int longest = Math.max(job.grid().cells(0), Math.max(job.grid().cells(1), job.grid().cells(2)));
    double usual = job.options().method() == Method.SOR ? 4.0 * longest : 15;
    int limit = job.options().maxIterations().orElse(Integer.MAX_VALUE);
    return new CostModel(job, job.options().tolerance() == 0 ? limit : Math.min(limit, usual));
  }

  /** The time to store a checkpoint, for as long as none has been timed. */
  public double checkpointSeconds() {
    return (double) job.planes() * job.stateBytesPerPlane() / DISK_SPEED;
  }

  /** The speed of a worker that was busy for so long in each iteration. */
  public double speed(int planes, double secondsPerIteration) {
    return (planes + OVERLAP_PLANES) * updatesPerPlane() / secondsPerIteration;
  }

  /** The time that the iterations take, with the workers' slabs in their order. */
  public double solveSeconds(List<Worker> workers, Slabs slabs) {
    double compute = 0;
    double talk = 0;
    int working = 0;
    for (int i = 0; i < workers.size(); i++) {
      if (slabs.size(i) > 0) {
        working++;
        compute = Math.max(compute, (slabs.size(i) + OVERLAP_PLANES) * perPlane(workers.get(i)));
        talk = Math.max(talk, talkSeconds(workers.get(i)));
      }
    }
    return compute + (working > 1 ? talk : 0);
  }

  /** The time to send out the inputs, iterate and gather the solution. */
  public double seconds(List<Worker> workers, Slabs slabs) {
    double transfer = 0;
    for (int i = 0; i < workers.size(); i++) {
      transfer = Math.max(transfer, slabs.size(i) * transferPerPlane(workers.get(i)));
    }
    return solveSeconds(workers, slabs) + transfer;
  }

  /** The time that one worker among several takes over so many planes. */
  public double seconds(Worker worker, double planes) {
    return planes * (perPlane(worker) + transferPerPlane(worker)) + talkSeconds(worker);
  }

  double perPlane(Worker worker) {
    return Math.max(1, iterations) * updatesPerPlane() / worker.speed();
  }

  double transferPerPlane(Worker worker) {
    return (job.inputBytesPerPlane() + job.solutionBytesPerPlane()) / worker.link().bandwidth();
  }

  double talkSeconds(Worker worker) {
    double bytes = iteration().planes() * job.solutionBytesPerPlane();
    return iterations
        * (iteration().rounds() * worker.link().latency() + bytes / worker.link().bandwidth());
  }

  private double updatesPerPlane() {
    return iteration().sweeps() * job.cellsPerPlane();
  }

  private Iteration iteration() {
    return job.options().method() == Method.SOR ? SOR : MULTIGRID;
  }
}
