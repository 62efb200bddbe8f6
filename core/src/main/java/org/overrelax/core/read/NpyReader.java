package org.overrelax.core.read;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Words;

/** NumPy's .npy, versions 1 to 3. Only the header is parsed, so the array can be read in place. */
final class NpyReader {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int LONGEST_HEADER = 1 << 16;
  private static final Pattern TYPE = Pattern.compile("['\"]([<>|=]?)([a-zA-Z])(\\d{0,4}).*");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private NpyReader() {}

  static Dataset read(Path file) throws IOException {
    var start = ByteBuffer.allocate(LONGEST_HEADER).order(ByteOrder.LITTLE_ENDIAN);
    try (var in = Files.newInputStream(file)) {
      start.put(in.readNBytes(LONGEST_HEADER));
    }
    String text = new String(start.array(), StandardCharsets.ISO_8859_1);
    if (!text.startsWith(MAGIC) || start.get(6) < 1 || start.get(6) > 3) {
      throw new IOException("it is not a .npy file of version 1 to 3; write it with numpy.save");
    }
    long offset =
        start.get(6) == 1 ? 10L + start.getChar(8) : 12 + Integer.toUnsignedLong(start.getInt(8));
    if (offset > start.position()) {
      throw new EOFException();
    }
    String header = text.substring(0, (int) offset);
    var type = TYPE.matcher(entry(header, "descr", "[^,}]*"));
    if (!type.matches()) {
      throw new IOException("it holds records, not numbers; save one of their fields");
    }
    Sample sample = sample(type.group(2).charAt(0), type.group(3));
    long[] sizes =
        DIGITS
            .matcher(entry(header, "shape", "\\([^)]*\\)"))
            .results()
            .mapToLong(size -> Long.parseLong(size.group()))
            .toArray();
    Box shape = DataFiles.shape(sizes);
    long length = offset + shape.cellCount() * sample.bytes;
    if (Files.size(file) < length) {
      throw new IOException(
          "it is cut short, at %,d of %,d bytes; copy or save it again"
              .formatted(Files.size(file), length));
    }
    var order = type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    boolean fortran = entry(header, "fortran_order", "True|False").equals("True");
    Box stored = fortran ? reversed(shape) : shape;
    Field raw = new RawArray(file, FileChannel.open(file), offset, sample, order, stored);
    return new Dataset(
        file,
        sizes.length,
        shape,
        fortran ? Spool.of(file, sample, shape, spool -> transpose(raw, shape, spool)) : raw);
  }

  private static String entry(String header, String key, String valuePattern) throws IOException {
    var entry =
        Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*(" + valuePattern + ")").matcher(header);
    if (!entry.find()) {
      throw new IOException("its header has no " + key + "; write it with numpy.save");
    }
    return entry.group(1);
  }

  private static Sample sample(char kind, String bytes) throws IOException {
    String holds =
        switch (kind) {
          case 'c' -> "complex numbers; save their real part or their size";
          case 'O' -> "Python objects; save it with astype(float)";
          default -> "the type " + Words.quote(kind + bytes) + "; save it with astype(float)";
        };
    return Sample.of(kind == 'b' ? 'u' : kind, Integer.parseInt("0" + bytes))
        .orElseThrow(() -> new IOException("it holds " + holds));
  }

  private static Box reversed(Box box) {
    return new Box(box.z(), box.y(), box.x(), box.nz(), box.ny(), box.nx());
  }

  /** Goes by tiles, so that both the reads and the writes are of long runs. */
  private static void transpose(Field reversed, Box shape, Spool spool) {
    int width = Math.min(shape.nx(), 512);
    int layers = Math.min(shape.nz(), 256);
    int rows = Math.min(shape.ny(), (1 << 20) / width / layers);
    double[] from = new double[width * rows * layers];
    double[] to = new double[from.length];
    for (Box tile : shape.tiles(width, rows, layers)) {
      reversed.read(reversed(tile), from);
      int next = 0;
      for (int z = 0; z < tile.nz(); z++) {
        for (int y = 0; y < tile.ny(); y++) {
          for (int x = 0; x < tile.nx(); x++) {
            to[next++] = from[z + tile.nz() * (y + tile.ny() * x)];
          }
        }
      }
      spool.put(shape, tile, to);
    }
  }
}
