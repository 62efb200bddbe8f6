package org.overrelax.core.write;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.overrelax.core.problem.Box;

/**
 * Uncompressed 32-bit floats, a page for each z: all the pixels, then the pages' directories.
 * ImageIO's writers would hold a whole page in memory.
 *
 * @param word the bytes of an offset: 4, or 8 for BigTIFF
 */
record TiffWriter(Box box, int word) {
  private static final int HEADER = 16;
  private static final int TAGS = 10;

  static void write(Subject subject, OutputStream out) throws IOException {
    Box box = subject.grid().box();
    boolean fitsClassic = new TiffWriter(box, 4).directory(box.nz()) < 1L << 32;
    new TiffWriter(box, fitsClassic ? 4 : 8)
        .writeFile(new Samples(List.of(subject.u()), box, Float.BYTES), out);
  }

  void writeFile(Samples pixels, OutputStream out) throws IOException {
    ByteBuffer header = buffer(HEADER).put((byte) 'I').put((byte) 'I');
    if (word == 4) {
      header.putShort((short) TIFF.TIFF_MAGIC);
    } else {
      header.putShort((short) TIFF.BIGTIFF_MAGIC).putShort((short) word).putShort((short) 0);
    }
    out.write(putWord(header, directory(0)).array());
    pixels.write(out, ByteOrder.LITTLE_ENDIAN);
    for (int page = 0; page < box.nz(); page++) {
      out.write(tags(page).array());
    }
  }

  private ByteBuffer tags(int page) {
    ByteBuffer tags =
        word == 4
            ? buffer(directoryBytes()).putShort((short) TAGS)
            : buffer(directoryBytes()).putLong(TAGS);
    short offset = word == 4 ? TIFF.TYPE_LONG : TIFF.TYPE_LONG8;
    putTag(tags, TIFF.TAG_IMAGE_WIDTH, TIFF.TYPE_LONG, box.nx());
    putTag(tags, TIFF.TAG_IMAGE_HEIGHT, TIFF.TYPE_LONG, box.ny());
    putTag(tags, TIFF.TAG_BITS_PER_SAMPLE, TIFF.TYPE_SHORT, Float.SIZE);
    putTag(tags, TIFF.TAG_COMPRESSION, TIFF.TYPE_SHORT, 1); // none
    putTag(tags, TIFF.TAG_PHOTOMETRIC_INTERPRETATION, TIFF.TYPE_SHORT, 1); // black is zero
    putTag(tags, TIFF.TAG_STRIP_OFFSETS, offset, HEADER + page * pageBytes());
    putTag(tags, TIFF.TAG_SAMPLES_PER_PIXEL, TIFF.TYPE_SHORT, 1);
    putTag(tags, TIFF.TAG_ROWS_PER_STRIP, TIFF.TYPE_LONG, box.ny());
    putTag(tags, TIFF.TAG_STRIP_BYTE_COUNTS, offset, pageBytes());
    putTag(tags, TIFF.TAG_SAMPLE_FORMAT, TIFF.TYPE_SHORT, 3); // floating point
    return putWord(tags, page + 1 < box.nz() ? directory(page + 1) : 0);
  }

  /** In little-endian order, a short value fills its word just as a long one would. */
  private void putTag(ByteBuffer tags, int tag, short type, long value) {
    putWord(putWord(tags.putShort((short) tag).putShort(type), 1), value);
  }

  private ByteBuffer putWord(ByteBuffer buffer, long value) {
    return word == 4 ? buffer.putInt((int) value) : buffer.putLong(value);
  }

  private long directory(int page) {
    return HEADER + box.nz() * pageBytes() + (long) page * directoryBytes();
  }

  private int directoryBytes() {
    return (word == 4 ? 2 : 8) + TAGS * (4 + 2 * word) + word;
  }

  private long pageBytes() {
    return box.stride(2) * Float.BYTES;
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
