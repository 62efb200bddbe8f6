package org.overrelax.standalone;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongSupplier;
import org.overrelax.core.solve.Part;
import org.overrelax.core.solve.Solver;

/** The threads of this process, as a crew. */
public record Workstation(int threads, LongSupplier freeMemory) implements Crew {
  @Override
  public Resources resources() {
    return new Resources(threads, freeMemory.getAsLong(), List.of());
  }

  @Override
  public Solved solve(Attempt attempt) {
    int first = attempt.exchange().slabs().from(attempt.exchange().self());
    Part part =
        Solver.solve(
            attempt.job(),
            attempt.exchange(),
            threads,
            attempt.inputs(),
            attempt.resume(),
            attempt.monitor());
    return new Solved(
        part.outcome(),
        part.timing(),
        (plane, into) ->
            MemorySegment.copy(
                part.solution(), (plane - first) * into.byteSize(), into, 0, into.byteSize()),
        part::close);
  }
}
