package org.overrelax.core.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.read.DataFiles;
import org.overrelax.core.read.Dataset;
import org.overrelax.core.toml.Desk;

class OutputsTest extends Desk {
  private static final Box CELLS = new Box(0, 0, 0, 5, 3, 2);

  private Result result;
  private Subject subject;
  private double[] u;

  @BeforeEach
  void solveALinearField() {
    Problem problem =
        read("grid.cells = [5, 3, 2]\nequation.k = 2\nboundary.default.value = \"x + 10 * y + 100 * z\"")
            .problem();
    result = solve(problem);
    subject = Subject.of(result, problem, false);
    u = subject.u().values(CELLS);
  }

  @AfterEach
  void free() {
    result.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"u.npy", "u.CSV"})
  void exactFormatsReadBackBitForBit(String name) {
    Dataset data = DataFiles.open(write(name));
    assertArrayEquals(u, data.stored().values(data.shape()));
  }

  @Test
  void aReplacedFileKeepsItsPermissions() throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(file("u.npy", "old"), ownerOnly);
    assertEquals(ownerOnly, Files.getPosixFilePermissions(write("u.npy")));
  }

  @Test
  void followsALinkToAFileThatIsYetToBeMadeButNotInACircle() throws IOException {
    Files.createSymbolicLink(folder.resolve("link.npy"), Path.of("new.npy"));
    write("link.npy");
    assertEquals(CELLS, DataFiles.open(folder.resolve("new.npy")).shape());
    Files.createSymbolicLink(folder.resolve("loop.npy"), Path.of("loop.npy"));
    assertRefused(() -> outputs("loop.npy"), "loop.npy cannot be written");
  }

  @Test
  void bothSizesOfTiffReadBackAsFloats() throws IOException {
    Path big = folder.resolve("big.tif");
    try (var out = Files.newOutputStream(big)) {
      new TiffWriter(CELLS, 8)
          .writeFile(new Samples(List.of(subject.u()), CELLS, Float.BYTES), out);
    }
    for (Path file : List.of(write("u.tif"), big)) {
      Dataset data = DataFiles.open(file);
      assertEquals(CELLS, data.shape());
      assertArrayEquals(
          Arrays.stream(u).map(v -> (float) v).toArray(), data.stored().values(CELLS));
    }
  }

  @Test
  void legacyVtkHoldsBigEndianCellData() throws IOException {
    Path file = write("u.vtk");
    assertEquals(5, after("X_COORDINATES 6 double\n", file).getDouble(5 * Double.BYTES));
    assertEquals(u[7], after("LOOKUP_TABLE default\n", file).getDouble(7 * Double.BYTES));
    assertFlux(after("VECTORS flux float\n", file));
    assertEquals(2, after("k 1 30 float\n", file).getFloat());
  }

  @ParameterizedTest
  @ValueSource(strings = {"u.vti", "u.vtr"})
  void xmlVtkPutsItsArraysAtTheOffsetsThatItDeclares(String name) throws IOException {
    Path file = write(name);
    String text = Files.readString(file, ISO_8859_1);
    assertTrue(text.contains("WholeExtent=\"0 5 0 3 0 2\""));
    assertTrue(
        text.contains("Name=\"flux\" NumberOfComponents=\"3\" format=\"appended\" offset=\"248\""));
    ByteBuffer data = after("encoding=\"raw\">\n_", file).order(ByteOrder.LITTLE_ENDIAN);
    assertEquals(240, data.getLong());
    assertEquals(u[0], data.getDouble());
    assertEquals(360, data.position(248).getLong());
    assertFlux(data);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grid.cells = [3, 2]",
        "grid.cells = [1, 1]\nequation.fixed = 300",
        "grid = { cells = [2000, 1], size = [1e-9, 1], origin = 1 }\nboundary.x.value = \"1e150 * x\""
      })
  void drawsAPictureOfAnyField(String toml) throws IOException {
    Problem problem = read(toml).problem();
    try (Result odd = solve(problem)) {
      subject = Subject.of(odd, problem, false);
      assertTrue(ImageIO.read(write("u.png").toFile()).getWidth() > 600);
    }
  }

  @Test
  void aFailedWriteKeepsTheOldFileAndLeavesNoOther() throws IOException {
    Path file = file("u.npy", "old");
    Field failing =
        (_, _) -> {
          throw new IllegalStateException();
        };
    subject = new Subject(subject.grid(), failing, subject.outcome(), Optional.empty(), false);
    assertThrows(IllegalStateException.class, () -> write("u.npy"));
    assertEquals("old", Files.readString(file));
    try (var files = Files.list(folder)) {
      assertEquals(List.of(folder.resolve("problem.toml"), file), files.sorted().toList());
    }
  }

  @Test
  void writesThroughALink() throws IOException {
    Path target = file("target.npy", "old");
    Files.createSymbolicLink(folder.resolve("link.npy"), target);
    write("link.npy");
    assertEquals(CELLS, DataFiles.open(target).shape());
  }

  @Test
  void refusesAFileBeforeTheSolve() {
    assertRefused(() -> outputs("u.xlsx"), "names no format");
    assertRefused(() -> outputs("absent/u.npy"), "no such file or folder");
    Path input = file("k.csv", "1");
    assertRefused(() -> outputs("./k.csv").requireFit(subject.grid(), List.of(input)), "an input");
    var stretched = read("grid = { cells = [2, 2], growth = 2 }").problem().grid();
    assertRefused(() -> outputs("u.vti").requireFit(stretched, List.of()), ".vtr");
  }

  private Outputs outputs(String name) {
    return new Outputs(List.of(folder.resolve(name)));
  }

  private Path write(String name) {
    outputs(name).write(subject);
    return folder.resolve(name);
  }

  private static ByteBuffer after(String words, Path file) throws IOException {
    int start = Files.readString(file, ISO_8859_1).indexOf(words);
    assertTrue(start >= 0, words);
    return ByteBuffer.wrap(Files.readAllBytes(file)).position(start + words.length()).slice();
  }

  private static void assertFlux(ByteBuffer data) {
    for (int cell = 0; cell < CELLS.cellCount(); cell++) {
      float[] flux = {data.getFloat(), data.getFloat(), data.getFloat()};
      assertArrayEquals(new float[] {-2, -20, -200}, flux, 1e-4f);
    }
  }
}
