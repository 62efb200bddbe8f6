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
  private @Nullable String coordinator;

  boolean isGiven() {
    return token != null;
  }

  Path tokenFile() {
    return Optional.ofNullable(token)
        .or(() -> Optional.ofNullable(System.getenv("SOR_JOIN")).map(Path::of))
        .orElseThrow(() -> new BadInputException("give --join TOKEN_FILE, or set SOR_JOIN to one"));
  }

  Connection connection() {
    Path file = tokenFile();
    Optional<HostAndPort> elsewhere =
        Optional.ofNullable(coordinator).map(text -> address("--coordinator", text));
    return new Connection(
        () -> {
          Token read = Token.read(file);
          return elsewhere.map(read::at).orElse(read);
        },
        Tls::dial);
  }

  static HostAndPort address(String option, String text) {
    try {
      HostAndPort address = HostAndPort.fromString(text);
      if (address.hasPort() && address.getHost().matches("[\\w.:%-]+")) {
        return address;
      }
      throw new IllegalArgumentException(text);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(option + " is '" + text + "'; give it as HOST:PORT", e);
    }
  }
}
