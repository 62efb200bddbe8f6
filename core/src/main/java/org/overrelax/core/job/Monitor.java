package org.overrelax.core.job;

/**
 * Watches one part of a job, from the thread that solves it. It ends the attempt by throwing an
 * unchecked exception.
 */
public interface Monitor {
  Monitor NONE = new Monitor() {};

  /** Called at each convergence check. */
  default void progress(Progress progress) {}

  /** Asked before each convergence check. One part's yes makes every part take a checkpoint. */
  default boolean wantsCheckpoint() {
    return false;
  }

  /** Called on every part at the same iteration. The planes can be read until this returns. */
  default void checkpoint(Checkpoint checkpoint) {}
}
