package org.overrelax.proto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.net.HostAndPort;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenTest {
  private static final Token TOKEN =
      new Token(
          Role.SOLVER, Token.newSecret(), Token.newSecret(), HostAndPort.fromString("[::1]:7878"));

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"%s", "%s\r\n", "\uFEFF%s\n", "\n  %s \n\n"})
  void isReadHoweverItWasPasted(String layout) throws IOException {
    assertEquals(TOKEN, read(layout.formatted(TOKEN.reveal().strip())));
  }

  @Test
  void isNotShownByAccident() {
    assertEquals("solver token for [::1]:7878", TOKEN.toString());
    var refusal =
        assertThrows(StatusRuntimeException.class, () -> read(TOKEN.reveal().substring(0, 100)));
    assertEquals(Status.Code.INVALID_ARGUMENT, refusal.getStatus().getCode());
    assertFalse(refusal.getMessage().contains(TOKEN.secret()));
  }

  @Test
  void aMissingOneIsWorthWaitingFor() {
    var fault = assertThrows(StatusRuntimeException.class, () -> Token.read(folder.resolve("no")));
    assertEquals(Status.Code.UNAVAILABLE, fault.getStatus().getCode());
  }

  private Token read(String text) throws IOException {
    return Token.read(Files.writeString(folder.resolve("token"), text));
  }
}
