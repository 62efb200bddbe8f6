package org.overrelax.cli.spawn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.problem.BadInputException;

class HostTest {
  @TempDir Path folder;

  @Test
  void readsTheFilesOfBothMpiFamiliesAsWindowsSavesThem() throws IOException {
    assertEquals(
        List.of(
            new Host("ada", OptionalInt.empty()),
            new Host("me@bo.example.org", OptionalInt.of(8)),
            new Host("cy-2", OptionalInt.of(4)),
            new Host("di", OptionalInt.of(2))),
        read(
            "\uFEFF# lab\r\nada\r\n\r\n me@bo.example.org\tslots=8 max_slots=16 # big\r\n"
                + "cy-2:4\r\ndi\r\ndi"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-oProxyCommand=x", "ada slots=0", "ada;true", "ada bo", "ada:x"})
  void aLineThatIsNoHostIsNamed(String line) {
    var fault = assertThrows(BadInputException.class, () -> read("ada\n" + line));
    assertTrue(fault.getMessage().contains("hosts:2: cannot read '" + line), fault.getMessage());
  }

  @Test
  void anEmptyFileIsRefused() {
    assertThrows(BadInputException.class, () -> read("# nobody\n"));
  }

  private List<Host> read(String text) throws IOException {
    return Host.readAll(Files.writeString(folder.resolve("hosts"), text));
  }
}
