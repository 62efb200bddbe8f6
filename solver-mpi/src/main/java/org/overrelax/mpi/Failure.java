package org.overrelax.mpi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.mpi.binding.MpiException;
import org.overrelax.mpi.post.Letter;

/** What a rank threw, as a letter to rank 0, which alone speaks to the user. */
final class Failure {
  private static final String BAD_INPUT = "bad input: ";

  private Failure() {}

  static byte[] toBytes(Throwable thrown) {
    String text =
        thrown instanceof BadInputException
            ? BAD_INPUT + Objects.requireNonNull(thrown.getMessage())
            : thrown.toString();
    return text.getBytes(UTF_8);
  }

  static RuntimeException from(Letter letter) {
    String text = new String(letter.open(), UTF_8);
    return text.startsWith(BAD_INPUT)
        ? new BadInputException(text.substring(BAD_INPUT.length()))
        : new MpiException("rank " + letter.sender() + " failed: " + text);
  }
}
