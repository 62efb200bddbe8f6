package org.overrelax.server.web;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Layout;
import org.overrelax.core.picture.Colours;
import org.overrelax.core.problem.Axis;
import org.overrelax.proto.Records;
import org.overrelax.server.state.JobFolder;

/**
 * A small picture of a stored solution, or of its middle slice in z. It reads only the cells under
 * its pixels, and draws no text, since a head node may have no fonts.
 */
public final class Thumbnail {
  private static final int LONGEST_SIDE = 480;
  private static final int SHORTEST_SIDE = 60;

  private final Job job;
  private final int width;
  private final int height;

  private Thumbnail(Job job) {
    this.job = job;
    width = pixels(0);
    height = pixels(1);
  }

  /** The range of the colours is in the header {@code Caption}. */
  public static Response of(JobFolder folder) throws IOException {
    // The planes of a pinned job are not all here.
    if (!Files.exists(folder.solution()) || folder.record().getRequest().getPinsCount() > 0) {
      return Response.NOT_FOUND;
    }
    var thumbnail = new Thumbnail(Job.fromBytes(folder.description()));
    try (var file = FileChannel.open(folder.solution());
        var arena = Arena.ofConfined()) {
      MemorySegment records = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena);
      return thumbnail.draw(thumbnail.sample(records));
    }
  }

  /** To scale, unless that would leave a sliver. */
  private int pixels(int axis) {
    double longest = Math.max(job.grid().axis(0).length(), job.grid().axis(1).length());
    return Math.max(SHORTEST_SIDE, (int) (LONGEST_SIDE * job.grid().axis(axis).length() / longest));
  }

  private double[] sample(MemorySegment records) {
    Layout layout = job.layout();
    double[] values = new double[width * height];
    for (int i = 0; i < values.length; i++) {
      int[] cell = {
        cellUnder(0, i % width, width),
        cellUnder(1, height - 1 - i / width, height),
        job.grid().cells(2) / 2
      };
      long plane = Records.offset(cell[layout.cut()], job.solutionBytesPerPlane());
      long row = (long) cell[layout.across()] * job.grid().cells(layout.along());
      values[i] = records.get(Job.DOUBLE, plane + (row + cell[layout.along()]) * Double.BYTES);
    }
    return values;
  }

  private int cellUnder(int number, int pixel, int pixels) {
    Axis axis = job.grid().axis(number);
    return axis.cellAt(axis.face(0) + axis.length() * (pixel + 0.5) / pixels);
  }

  private Response draw(double[] values) throws IOException {
    var range = Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    double span = range.getMax() > range.getMin() ? range.getMax() - range.getMin() : 1;
    int[] colours =
        Arrays.stream(values).mapToInt(u -> Colours.of((u - range.getMin()) / span)).toArray();
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, colours, 0, width);
    var png = new ByteArrayOutputStream();
    try (var stream = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(image, "png", stream);
    }
    String scale =
        range.getCount() == 0
            ? "No cell has a value"
            : String.format(
                Locale.ROOT, "From %.4g (dark) to %.4g (bright)", range.getMin(), range.getMax());
    String slice = job.grid().dimensions() == 3 ? ", in the middle slice of z" : "";
    return Response.of("image/png", png.toByteArray()).with("Caption", scale + slice);
  }
}
