package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.overrelax.core.problem.Box;
import org.overrelax.core.read.DataFiles;
import org.overrelax.core.read.Dataset;

/** Runs the sor command in this process, on files in a folder of the test's own. */
abstract class Terminal {
  @TempDir Path folder;

  record Run(int status, String out, String err) {
    /** The report's entry under keys joined by dots. */
    JsonElement at(String keys) {
      JsonElement element = JsonParser.parseString(out);
      for (String key : Splitter.on('.').split(keys)) {
        element =
            element.isJsonArray()
                ? element.getAsJsonArray().get(Integer.parseInt(key))
                : element.getAsJsonObject().get(key);
        assertTrue(element != null, () -> keys + " is not in " + out);
      }
      return element;
    }

    double number(String keys) {
      return at(keys).getAsDouble();
    }

    String text(String keys) {
      return at(keys).getAsString();
    }

    /** Asserts the exit status, and words on the stream that goes with it. */
    Run ends(int wanted, String... words) {
      assertEquals(wanted, status, this::toString);
      boolean refused = wanted == Exit.BAD_INPUT;
      assertEquals(refused, out.isEmpty());
      for (String word : words) {
        assertTrue((refused ? err : out).contains(word), () -> "'" + word + "' is not in " + this);
      }
      return this;
    }
  }

  @FunctionalInterface
  interface Cells {
    double at(int x, int y, int z);
  }

  /** Any argument that is a string stands for the words in it. */
  static Run sor(Object... arguments) {
    String[] words =
        Stream.of(arguments)
            .flatMap(argument ->
                argument instanceof String text
                    ? Splitter.on(' ').omitEmptyStrings().splitToStream(text)
                    : Stream.of(argument.toString()))
            .toArray(String[]::new);
    var out = new StringWriter();
    var err = new StringWriter();
    int status =
        Sor.commandLine(words)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(words);
    return new Run(status, out.toString(), err.toString());
  }

  /** Leaves the solution for {@link #u}. */
  Run solve(String toml, String options) {
    return sor(
        "solve", file("problem.toml", toml), "--json --out", folder.resolve("u.npy"), options);
  }

  Run solve(String toml) {
    return solve(toml, "");
  }

  double[] u() {
    return values("u.npy");
  }

  double[] values(String name) {
    Dataset data = DataFiles.open(folder.resolve(name));
    return data.stored().values(data.shape());
  }

  Path file(String name, String text) {
    return file(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** A .npy of 2 or 3 dimensions, whose sizes are given x first. */
  Path array(String name, Cells cells, int... sizes) {
    var box = new Box(0, 0, 0, sizes[0], sizes[1], sizes.length == 3 ? sizes[2] : 1);
    String shape = (sizes.length == 3 ? box.nz() + ", " : "") + box.ny() + ", " + box.nx();
    String header = "{'descr': '>f8', 'fortran_order': False, 'shape': (" + shape + ")}";
    var bytes = ByteBuffer.allocate(128 + Double.BYTES * (int) box.cellCount());
    bytes.put("\u0093NUMPY\1\0v\0%-117s\n".formatted(header).getBytes(StandardCharsets.ISO_8859_1));
    IntStream.range(0, (int) box.cellCount())
        .mapToObj(box::cell)
        .forEach(cell -> bytes.putDouble(cells.at(cell[0], cell[1], cell[2])));
    return file(name, bytes.array());
  }

  private Path file(String name, byte[] bytes) {
    try {
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
