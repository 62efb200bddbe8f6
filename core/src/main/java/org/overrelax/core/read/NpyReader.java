package org.overrelax.core.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.FileFault;

/** NumPy's .npy format. */
public final class NpyReader {
  private static final Pattern HEADER =
      Pattern.compile(
          "'descr': '(.)(\\w+)', 'fortran_order': False, 'shape': \\((?:(\\d+), )?(\\d+), (\\d+)\\)");
  private static final Map<String, Sample> TYPES =
      Map.of(
          "f8",
          Sample.FLOAT64,
          "f4",
          Sample.FLOAT32,
          "u1",
          Sample.UINT8,
          "b1",
          Sample.UINT8,
          "i4",
          Sample.INT32,
          "i8",
          Sample.INT64);

  private NpyReader() {}

  public static Dataset read(Path file) {
    try {
      var channel = FileChannel.open(file);
      var start = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
      channel.read(start);
      var header = HEADER.matcher(new String(start.array(), StandardCharsets.ISO_8859_1));
      Sample sample = header.find() ? TYPES.get(header.group(2)) : null;
      if (sample == null) {
        throw new BadInputException(file + " is not a 2-D or 3-D array of numbers in C order");
      }
      boolean flat = header.group(3) == null;
      var shape =
          new Box(
              0,
              0,
              0,
              Integer.parseInt(header.group(5)),
              Integer.parseInt(header.group(4)),
              flat ? 1 : Integer.parseInt(header.group(3)));
      var order = header.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      return new Dataset(
          flat ? 2 : 3,
          shape,
          new RawArray(file, channel, 10 + start.getChar(8), sample, order, shape));
    } catch (IOException e) {
      throw FileFault.reading(file, e);
    }
  }
}
