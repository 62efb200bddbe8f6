package org.overrelax.core.local;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.solve.Part;
import org.overrelax.core.solve.Solver;

/** Solves in this process. */
public record LocalEngine(int threads) implements Engine {
  @Override
  public Result solve(Problem problem, Options options, Consumer<Progress> listener) {
    Job job = Job.of(problem, options);
    Memory.require(job);
    var monitor =
        new Monitor() {
          @Override
          public void progress(Progress progress) {
            listener.accept(progress);
          }
        };
    Part part =
        Solver.solve(
            job, new Alone(job.planes()), threads, job.inputs(problem), Optional.empty(), monitor);
    var share = new Result.Share("local", job.planes(), part.timing());
    return new Result(job, part.outcome(), part.solution(), List.of(share), 0, part::close);
  }
}
