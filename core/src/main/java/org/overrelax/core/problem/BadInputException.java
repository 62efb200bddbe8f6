package org.overrelax.core.problem;

/** A fault in what the user gave. The message names the place and the mend. */
public final class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
