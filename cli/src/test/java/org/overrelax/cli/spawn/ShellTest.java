package org.overrelax.cli.spawn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class ShellTest {
  @Property(tries = 40, seed = "8")
  void aShellReadsBackAnyWord(
      @ForAll
          @StringLength(max = 12)
          @Chars({'a', 'é', ' ', '\'', '"', '\\', '$', '`', '\n', ';', '*', '#', '(', '~'})
          String word) {
    Reply reply = Shell.run("", List.of("sh"), Shell.quote(List.of("printf", "<%s>", word)));
    assertEquals(new Reply("", true, "<" + word + ">"), reply);
  }
}
