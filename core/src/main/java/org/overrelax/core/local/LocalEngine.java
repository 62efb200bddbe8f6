package org.overrelax.core.local;

import java.util.List;
import java.util.Optional;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Resumable;
import org.overrelax.core.solve.Part;
import org.overrelax.core.solve.Solver;

/** Solves in this process. */
public record LocalEngine(int threads) implements Resumable {
  @Override
  public Result run(Job job, PlaneSource inputs, Optional<Checkpoint> resume, Monitor monitor) {
    Machine.requireRoomFor(job);
    Part part = Solver.solve(job, new Alone(job.planes()), threads, inputs, resume, monitor);
    var share = new Result.Share("local", job.planes(), part.timing());
    return new Result(job, part.outcome(), part.solution(), List.of(share), 0, part::close);
  }
}
