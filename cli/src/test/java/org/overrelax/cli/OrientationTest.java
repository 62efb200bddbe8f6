package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.jhdf.HdfFile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An image 3 wide and 5 high, marked at its top right, goes through every format. */
class OrientationTest extends Terminal {
  private static final double[] MARKED = {0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  private static final int BRIGHTEST = 0xfffde725;
  private static final int DARKEST = 0xff440154;

  @ParameterizedTest
  @ValueSource(strings = {"npy", "tif", "png", "bmp", "h5", "asc", "csv"})
  void theMarkStaysAtItsIndexAndWhereTheImageShowedIt(String format) throws IOException {
    draw(format);
    var problem = file("problem.toml", "equation.fixed.file = \"mark." + format + "\"");
    for (String out : List.of("u.npy", "u.tif", "u.csv", "u.vtk", "u.png")) {
      sor("solve", problem, "--out", folder.resolve(out)).ends(Exit.OK);
    }
    for (String out : List.of("u.npy", "u.tif", "u.csv")) {
      assertArrayEquals(MARKED, values(out));
    }
    assertArrayEquals(MARKED, vtk());

    BufferedImage page = ImageIO.read(folder.resolve("u.png").toFile());
    int[] mark = centre(page, BRIGHTEST);
    int[] rest = centre(page, DARKEST);
    assertTrue(mark[0] > rest[0] + 100 && mark[1] < rest[1] - 200);
  }

  private void draw(String format) throws IOException {
    var path = folder.resolve("mark." + format);
    String rows = "0 0 1\n" + "0 0 0\n".repeat(4);
    switch (format) {
      case "npy" -> array("mark.npy", (x, y, _) -> MARKED[3 * y + x], 3, 5);
      case "csv" -> file("mark.csv", rows.replace(' ', ','));
      case "asc" ->
          file("mark.asc", "ncols 3\nnrows 5\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + rows);
      case "h5" -> {
        int[][] cells = new int[5][3];
        cells[0][2] = 1;
        try (var hdf = HdfFile.write(path)) {
          hdf.putDataset("mark", cells);
        }
      }
      default -> {
        var image = new BufferedImage(3, 5, BufferedImage.TYPE_BYTE_GRAY);
        image.getRaster().setSample(2, 0, 0, 1);
        assertTrue(ImageIO.write(image, format, path.toFile()));
      }
    }
  }

  private double[] vtk() throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve("u.vtk"));
    String before = "LOOKUP_TABLE default\n";
    int start = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(before) + before.length();
    double[] values = new double[MARKED.length];
    ByteBuffer.wrap(bytes).position(start).asDoubleBuffer().get(values);
    return values;
  }

  private static int[] centre(BufferedImage page, int colour) {
    long[] sums = new long[3];
    for (int y = 0; y < page.getHeight(); y++) {
      for (int x = 0; x < page.getWidth(); x++) {
        if (page.getRGB(x, y) == colour) {
          sums[0] += x;
          sums[1] += y;
          sums[2]++;
        }
      }
    }
    return new int[] {(int) (sums[0] / sums[2]), (int) (sums[1] / sums[2])};
  }
}
