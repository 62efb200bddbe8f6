package org.overrelax.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.Headers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Token;
import org.overrelax.server.state.Disk;

/** Decides who may look. */
@FunctionalInterface
public interface Doorman {
  /** Empty if the request may pass. */
  Optional<Response> refusal(Headers request);

  /**
   * Loopback is open, and any other address demands the secret in {@code tokenFile}, which is made
   * if it is missing. It is not the operator's, since HTTP carries it in the clear.
   */
  static Doorman of(InetSocketAddress address, Path tokenFile) throws IOException {
    if (address.getAddress().isLoopbackAddress()) {
      return request -> onLoopback(header(request, "Host"), address.getHostString());
    }
    if (!Files.exists(tokenFile)) {
      Disk.replace(tokenFile, (Token.newSecret() + "\n").getBytes(UTF_8));
    }
    String secret = Files.readString(tokenFile).strip();
    if (secret.length() < 16) {
      throw new BadInputException(tokenFile + " is too short to be a secret; delete it");
    }
    return request -> beyondLoopback(header(request, "Authorization"), secret);
  }

  /** Any web site can point its own name at 127.0.0.1, and so have a browser here read for it. */
  private static Optional<Response> onLoopback(String hostHeader, String listenName) {
    String host = HostAndPort.fromString(hostHeader).getHost();
    return InetAddresses.isInetAddress(host)
            || host.equalsIgnoreCase("localhost")
            || host.equalsIgnoreCase(listenName)
        ? Optional.empty()
        : Optional.of(Response.text(403, "Ask for this page as localhost, or by its address."));
  }

  private static Optional<Response> beyondLoopback(String authorization, String secret) {
    return MessageDigest.isEqual(presented(authorization).getBytes(UTF_8), secret.getBytes(UTF_8))
        ? Optional.empty()
        : Optional.of(
            Response.text(
                    401, "The password is in status.token, in the coordinator's state folder.")
                .with("WWW-Authenticate", "Basic realm=\"Overrelax\""));
  }

  /** Prometheus sends a bearer token, and a browser a password, under any user name. */
  private static String presented(String authorization) {
    String credentials = authorization.substring(authorization.indexOf(' ') + 1).strip();
    if (!authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
      return credentials;
    }
    String login = new String(Base64.getDecoder().decode(credentials), UTF_8);
    return login.substring(login.indexOf(':') + 1);
  }

  private static String header(Headers request, String name) {
    return Objects.requireNonNullElse(request.getFirst(name), "");
  }
}
