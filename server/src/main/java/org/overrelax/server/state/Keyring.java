package org.overrelax.server.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import io.grpc.Metadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Role;
import org.overrelax.proto.Token;

/** The coordinator's two tokens. Their files are the only place where the secrets are kept. */
public final class Keyring {
  private final StateFolder state;
  private final Map<Role, Token> tokens = new ConcurrentHashMap<>();

  public Keyring(StateFolder state, Identity identity) {
    this.state = state;
    for (Role role : Role.values()) {
      String secret =
          Files.exists(file(role)) ? Token.read(file(role)).secret() : Token.newSecret();
      var unknownYet = HostAndPort.fromParts("localhost", 0);
      tokens.put(role, new Token(role, secret, identity.fingerprint(), unknownYet));
    }
  }

  public Path file(Role role) {
    return state.file(role.fileName());
  }

  public Token token(Role role) {
    return Objects.requireNonNull(tokens.get(role));
  }

  /** Writes the token files, once the coordinator listens. */
  public synchronized void publish(HostAndPort address) throws IOException {
    for (Role role : Role.values()) {
      install(token(role).at(address));
    }
  }

  public synchronized void rotate(Role role) throws IOException {
    Token old = token(role);
    install(new Token(role, Token.newSecret(), old.fingerprint(), old.address()));
  }

  /** The role that a call's headers prove, in a time that tells nothing of the secrets. */
  public Optional<Role> roleOf(Metadata headers) {
    String header = Objects.requireNonNullElse(headers.get(Protocol.AUTHORIZATION), "");
    return tokens.values().stream()
        .filter(t -> MessageDigest.isEqual(t.bearer().getBytes(UTF_8), header.getBytes(UTF_8)))
        .map(Token::role)
        .findAny();
  }

  private void install(Token token) throws IOException {
    byte[] contents = token.reveal().getBytes(UTF_8);
    Path file = file(token.role());
    // An unchanged token is left alone, so that a coordinator can start on a full disk.
    if (!Files.exists(file) || !MessageDigest.isEqual(contents, Files.readAllBytes(file))) {
      Disk.replace(file, contents);
    }
    tokens.put(token.role(), token);
  }
}
