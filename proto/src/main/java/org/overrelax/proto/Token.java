package org.overrelax.proto;

import com.google.common.hash.Hashing;
import com.google.common.net.HostAndPort;
import io.grpc.Status;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * All that is needed to reach a coordinator, and for each end to trust the other.
 *
 * @param fingerprint the SHA-256 of the coordinator's certificate
 */
public record Token(Role role, String secret, String fingerprint, HostAndPort address) {
  private static final Pattern FORMAT =
      Pattern.compile(
          "overrelax1:(solver|operator):([0-9a-f]{64}):([0-9a-f]{64})@([\\w.:%\\[\\]-]+:\\d+)");
  private static final int MAX_BYTES = 1024;
  private static final SecureRandom RANDOM = new SecureRandom();

  public static String newSecret() {
    byte[] secret = new byte[32];
    RANDOM.nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }

  public static String fingerprintOf(Certificate certificate) throws CertificateEncodingException {
    return Hashing.sha256().hashBytes(certificate.getEncoded()).toString();
  }

  /** Throws UNAVAILABLE if the file is not there yet, and INVALID_ARGUMENT if it is no token. */
  public static Token read(Path file) {
    try (var in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(MAX_BYTES), StandardCharsets.UTF_8);
      var parts = FORMAT.matcher(text.replace("\uFEFF", "").strip());
      if (!parts.matches()) {
        throw new IllegalArgumentException();
      }
      return new Token(
          Role.of(parts.group(1)).orElseThrow(),
          parts.group(2),
          parts.group(3),
          HostAndPort.fromString(parts.group(4)));
    } catch (NoSuchFileException e) {
      throw Status.UNAVAILABLE
          .withDescription("there is no token at " + file + " yet")
          .asRuntimeException();
    } catch (IOException e) {
      String reason = e instanceof AccessDeniedException ? "permission is denied" : e.getMessage();
      throw Status.INVALID_ARGUMENT
          .withDescription("cannot read the token " + file + ": " + reason)
          .asRuntimeException();
    } catch (IllegalArgumentException e) {
      throw Status.INVALID_ARGUMENT
          .withDescription(file + " is not a token; copy one from the coordinator's state folder")
          .asRuntimeException();
    }
  }

  public Token at(HostAndPort elsewhere) {
    return new Token(role, secret, fingerprint, elsewhere);
  }

  /** The contents of a token file, secret and all. */
  public String reveal() {
    return "overrelax1:%s:%s:%s@%s\n".formatted(role.key(), secret, fingerprint, address);
  }

  /** The value of the authorization header. */
  public String bearer() {
    return "Bearer " + secret;
  }

  @Override
  public String toString() {
    return role.key() + " token for " + address;
  }
}
