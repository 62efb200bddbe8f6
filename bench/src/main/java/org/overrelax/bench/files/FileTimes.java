package org.overrelax.bench.files;

import com.google.common.io.MoreFiles;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.stream.FileImageOutputStream;

/** Runs whole commands on a cube of cells, and prints the seconds that each report gives. */
record FileTimes(Path folder, int width) {
  static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("overrelax-files");
    try {
      new FileTimes(folder, arguments.length > 0 ? Integer.parseInt(arguments[0]) : 256).run();
    } finally {
      MoreFiles.deleteRecursively(folder);
    }
  }

  /** A varying f alone is the quickest to solve, so it is the hardest test of the files. */
  private void run() throws IOException, InterruptedException {
    writeLabels();
    System.out.printf("%-14s %-6s %6s %6s %6s%n", "input", "output", "read", "solve", "write");
    time("formula", "equation.f = 'sin(9 * x * y) * exp(-z) + x'", "u.npy");
    time(".npy", "equation.f.file = 'u.npy'", "u.tif");
    time("float TIFF", "equation.f.file = 'u.tif'", "u.vtk");
    time(
        "Deflate TIFF", "equation.k = { file = 'labels.tif', values = { 0 = 1, 1 = 5 } }", "u.vti");
    time("60 regions", balls(60), "u.png");
  }

  private void time(String input, String toml, String output)
      throws IOException, InterruptedException {
    String cube =
        "grid = { cells = [%1$d, %1$d, %1$d], size = 1 }%nboundary.default.value = 'x'%n"
            .formatted(width);
    Path problem = Files.writeString(folder.resolve("problem.toml"), cube + toml);
    Process sor =
        new ProcessBuilder(
                "./sor",
                "solve",
                problem.toString(),
                "--json",
                "--out",
                folder.resolve(output).toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String report = sor.inputReader().readLine();
    if (sor.waitFor() != 0) {
      throw new IOException("the solve from " + input + " failed");
    }
    JsonObject seconds =
        JsonParser.parseString(report).getAsJsonObject().getAsJsonObject("seconds");
    System.out.printf(
        "%-14s %-6s %6.2f %6.2f %6.2f%n",
        input,
        output.substring(1),
        seconds.get("read").getAsDouble(),
        seconds.get("setup").getAsDouble() + seconds.get("solve").getAsDouble(),
        seconds.get("write").getAsDouble());
  }

  private static String balls(int count) {
    var random = new Random(1);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "regions.ball%d = { ball = { centre = [%s, %s, %s], radius = 0.08 }, k = 5 }%n"
                    .formatted(i, random.nextDouble(), random.nextDouble(), random.nextDouble()))
        .collect(Collectors.joining());
  }

  /** Two interwoven phases, as a segmented scan has. */
  private void writeLabels() throws IOException {
    var writer = ImageIO.getImageWritersByFormatName("tiff").next();
    ImageWriteParam deflate = writer.getDefaultWriteParam();
    deflate.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    deflate.setCompressionType("Deflate");
    double[] wave = IntStream.range(0, 2 * width).mapToDouble(i -> Math.sin(i / 7.0)).toArray();
    try (var out = new FileImageOutputStream(folder.resolve("labels.tif").toFile())) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (int z = 0; z < width; z++) {
        var page = new BufferedImage(width, width, BufferedImage.TYPE_BYTE_GRAY);
        for (int y = 0; y < width; y++) {
          for (int x = 0; x < width; x++) {
            page.getRaster().setSample(x, y, 0, wave[x] + wave[y + z] + wave[z] > 0 ? 1 : 0);
          }
        }
        writer.writeToSequence(new IIOImage(page, null, null), deflate);
      }
      writer.endWriteSequence();
    }
  }
}
