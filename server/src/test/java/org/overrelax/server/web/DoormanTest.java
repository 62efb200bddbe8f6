package org.overrelax.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.Headers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overrelax.core.problem.BadInputException;

class DoormanTest {
  private static final InetSocketAddress EVERY_ADDRESS = new InetSocketAddress("0.0.0.0", 7879);

  @TempDir Path folder;

  @Test
  void loopbackIsOpenToItsOwnNamesOnly() throws IOException {
    Doorman doorman =
        Doorman.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 7879), token());
    assertEquals(200, status(doorman, "Host", "localhost:9000"));
    assertEquals(200, status(doorman, "Host", "127.0.0.1:7879"));
    assertEquals(200, status(doorman, "Host", "[::1]:7879"));
    assertEquals(403, status(doorman, "Host", "localhost.example.org:7879"));
  }

  @Test
  void anyOtherAddressDemandsASecretThatLastsThroughARestart() throws IOException {
    Doorman.of(EVERY_ADDRESS, token());
    String secret = Files.readString(token()).strip();
    assertEquals(
        "rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(token())));
    Doorman doorman = Doorman.of(EVERY_ADDRESS, token());
    assertEquals(200, status(doorman, "Authorization", "Bearer " + secret));
    assertEquals(200, status(doorman, "Authorization", basic("anyone:" + secret)));
    assertEquals(401, status(doorman, "Authorization", basic(secret + ":")));
    assertEquals(401, status(doorman, "Authorization", "Bearer " + secret.substring(1)));
    assertEquals(401, status(doorman, "Host", "localhost"));
  }

  @Test
  void anEmptiedTokenAdmitsNobody() throws IOException {
    Files.writeString(token(), "\n");
    assertThrows(BadInputException.class, () -> Doorman.of(EVERY_ADDRESS, token()));
  }

  private Path token() {
    return folder.resolve("status.token");
  }

  private static String basic(String login) {
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }

  private static int status(Doorman doorman, String header, String value) {
    return doorman.refusal(Headers.of(header, value)).map(Response::status).orElse(200);
  }
}
