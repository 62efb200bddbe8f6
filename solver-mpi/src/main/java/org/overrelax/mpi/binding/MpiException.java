package org.overrelax.mpi.binding;

/** MPI or one of the ranks has failed. The message is for the user. */
public final class MpiException extends RuntimeException {
  public MpiException(String message) {
    super(message);
  }
}
