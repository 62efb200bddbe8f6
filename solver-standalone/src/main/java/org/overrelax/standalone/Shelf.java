package org.overrelax.standalone;

import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.proto.v1.CheckpointMark;

/**
 * Where a slab's planes are kept: with the coordinator, or at home. Each is read once, in order.
 */
interface Shelf extends AutoCloseable {
  PlaneSource inputs(Job job);

  PlaneSource checkpoint(Job job, CheckpointMark mark);

  void putCheckpoint(Job job, Checkpoint checkpoint);

  /** Returns the solution's SHA-256 if it stays at home, and otherwise nothing. */
  String putSolution(Job job, Crew.Solved solved);

  @Override
  default void close() {}
}
