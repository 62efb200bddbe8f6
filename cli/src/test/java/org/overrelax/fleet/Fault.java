package org.overrelax.fleet;

/** What the simulation does to a message, its link, or the process at either end. */
enum Fault {
  NONE,
  DELAY,
  /** The link carries nothing for longer than the coordinator waits, and then all that it held. */
  FREEZE,
  /** The message and its call are lost. A client repeats a call whose reply was lost. */
  CUT,
  /** A cut, after which the link stays down for about the coordinator's grace. */
  OUTAGE,
  REPEAT,
  /** A message of an earlier round, or attempt, comes again. */
  REPLAY,
  /** A bit flips in an overlap file, or in a chunk of inputs, checkpoint or solution. */
  CORRUPT,
  KILL_SOLVER,
  DRAIN_SOLVER,
  RESTART_COORDINATOR,
  /** A bit flips in the stored checkpoint, and a kill makes the job go back to it. */
  DAMAGE_CHECKPOINT
}
