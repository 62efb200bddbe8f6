package org.overrelax.core.solve;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;

/** Keeps a checkpoint from every check of a job that has one part. */
final class Keeper implements Monitor {
  final List<Checkpoint> checkpoints = new ArrayList<>();
  private final Job job;

  Keeper(Job job) {
    this.job = job;
  }

  @Override
  public boolean wantsCheckpoint() {
    return true;
  }

  @Override
  public void checkpoint(Checkpoint checkpoint) {
    var records = new ArrayList<MemorySegment>();
    for (int plane = 0; plane < job.planes(); plane++) {
      records.add(MemorySegment.ofArray(new byte[(int) job.stateBytesPerPlane()]));
      checkpoint.planes().read(plane, records.getLast());
    }
    checkpoints.add(
        new Checkpoint(
            checkpoint.iteration(),
            checkpoint.scalars(),
            (plane, into) -> into.copyFrom(records.get(plane))));
  }
}
