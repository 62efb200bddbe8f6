package org.overrelax.core.job;

import java.util.Optional;
import java.util.function.Consumer;
import org.overrelax.core.problem.Problem;

/** An engine that leaves the keeping of checkpoints to its caller. */
public interface Resumable extends Engine {
  /** Solves a whole job, reading each plane of the inputs and the checkpoint once, in order. */
  Result run(Job job, PlaneSource inputs, Optional<Checkpoint> resume, Monitor monitor);

  @Override
  default Result solve(Problem problem, Options options, Consumer<Progress> listener) {
    Job job = Job.of(problem, options);
    var monitor =
        new Monitor() {
          @Override
          public void progress(Progress progress) {
            listener.accept(progress);
          }
        };
    return run(job, job.inputs(problem), Optional.empty(), monitor);
  }
}
