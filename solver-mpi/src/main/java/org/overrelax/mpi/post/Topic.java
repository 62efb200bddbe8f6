package org.overrelax.mpi.post;

/** What a letter is about. Letters on one topic from one rank are read in the order sent. */
public enum Topic {
  /** A rank is alive or, if the letter has a body, is closing. */
  PULSE,
  /** Timed, to measure a link. */
  ECHO,
  /** Rank 0 starts an attempt by telling the ranks what to do. */
  ORDER,
  /** Asks for plane records or, with no body, says that no more are needed. */
  REQUEST,
  PLANES,
  /** A round's pieces, between two ranks. */
  PAYLOAD,
  /** A round's pieces for another solver, on their way to rank 0. */
  EXPORT,
  /** Another solver's pieces, passed on by rank 0. */
  IMPORT,
  /** A round's tallies, on their way up the tree of ranks. */
  SUBTOTAL,
  /** The combined tally, on its way down. */
  TOTAL,
  /** The seconds for which a rank has lately been busy in an iteration. */
  PACE,
  /** A rank has carried out its order. */
  REPORT,
  /** A rank cannot go on with this attempt. */
  FAILURE,
  /** Rank 0 has finished with this attempt, or abandoned it. */
  END
}
