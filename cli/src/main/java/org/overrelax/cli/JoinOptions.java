package org.overrelax.cli;

import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Tls;
import org.overrelax.proto.Token;
import picocli.CommandLine.Option;

/** How to reach a coordinator. A mixin. */
final class JoinOptions {
  @Option(
      names = "--join",
      paramLabel = "TOKEN_FILE",
      description = "A token from the coordinator's state folder.")
  private @Nullable Path token;

  @Option(
      names = "--coordinator",
      paramLabel = "HOST:PORT",
      description = "Use this address, such as a tunnel's, and not the token's.")
  private @Nullable HostAndPort coordinator;

  boolean isGiven() {
    return token != null;
  }

  boolean overridesAddress() {
    return coordinator != null;
  }

  Path tokenFile() {
    return Optional.ofNullable(token)
        .or(() -> Arguments.pathInEnvironment("SOR_JOIN"))
        .orElseThrow(() -> new BadInputException("give --join TOKEN_FILE, or set SOR_JOIN to one"));
  }

  Connection connection() {
    Path file = tokenFile();
    Optional<HostAndPort> elsewhere = Optional.ofNullable(coordinator);
    return new Connection(
        () -> {
          Token read = Token.read(file);
          return elsewhere.map(read::at).orElse(read);
        },
        Tls::dial);
  }
}
