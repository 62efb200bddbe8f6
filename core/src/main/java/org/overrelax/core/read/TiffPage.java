package org.overrelax.core.read;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.stream.ImageInputStream;

/** The tags of one image in a TIFF file. */
record TiffPage(int index, Directory tags) {
  /** What must be the same on every page of a stack. */
  private static final List<Integer> LAYOUT =
      List.of(
          TIFF.TAG_IMAGE_WIDTH,
          TIFF.TAG_IMAGE_HEIGHT,
          TIFF.TAG_BITS_PER_SAMPLE,
          TIFF.TAG_SAMPLES_PER_PIXEL,
          TIFF.TAG_SAMPLE_FORMAT);

  /** Every page but thumbnails and masks. The stream is left in the file's byte order. */
  static List<TiffPage> all(ImageInputStream in) throws IOException {
    var directories = (CompoundDirectory) new TIFFReader().read(in);
    requireWholeChain(in, directories.directoryCount());
    var pages =
        IntStream.range(0, directories.directoryCount())
            .mapToObj(index -> new TiffPage(index, directories.getDirectory(index)))
            .filter(page -> (page.number(TIFF.TAG_SUBFILE_TYPE, 0) & 0b101) == 0)
            .toList();
    if (pages.isEmpty()) {
      throw new IOException("it holds no image");
    }
    for (TiffPage page : pages) {
      page.requireWithin(in.length());
      page.requireLike(pages.getFirst());
    }
    return pages;
  }

  /** The library stops without a word at a link that leads past the end of the file. */
  private static void requireWholeChain(ImageInputStream in, int directories) throws IOException {
    in.seek(2);
    boolean big = in.readUnsignedShort() == TIFF.BIGTIFF_MAGIC;
    in.seek(big ? 8 : 4);
    for (int i = 0; i < directories; i++) {
      in.seek(big ? in.readLong() : in.readUnsignedInt());
      in.skipBytes(big ? 20 * in.readLong() : 12L * in.readUnsignedShort());
    }
    if ((big ? in.readLong() : in.readUnsignedInt()) != 0) {
      throw new EOFException();
    }
  }

  private void requireWithin(long length) throws EOFException {
    boolean tiled = tags.getEntryById(TIFF.TAG_TILE_OFFSETS) != null;
    long[] starts = numbers(tiled ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
    long[] sizes = numbers(tiled ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS);
    for (int i = 0; i < Math.min(starts.length, sizes.length); i++) {
      if (starts[i] + sizes[i] > length) {
        throw new EOFException();
      }
    }
  }

  private void requireLike(TiffPage first) throws IOException {
    if (LAYOUT.stream().anyMatch(tag -> number(tag, 1) != first.number(tag, 1))) {
      throw new IOException(
          "it is no stack: page %d (%d x %d) differs in size or type from the first (%d x %d)"
              .formatted(index + 1, width(), height(), first.width(), first.height()));
    }
  }

  /** Whether its pixels lie uncompressed and in order from an offset on, so many bytes a row. */
  boolean isBare(long offset, long rowBytes) {
    long[] starts = numbers(TIFF.TAG_STRIP_OFFSETS);
    long stripBytes = rowBytes * Math.min(height(), number(TIFF.TAG_ROWS_PER_STRIP, height()));
    return number(TIFF.TAG_COMPRESSION, 1) == 1
        && number(TIFF.TAG_FILL_ORDER, 1) == 1
        && tags.getEntryById(TIFF.TAG_TILE_WIDTH) == null
        && starts.length > 0
        && IntStream.range(0, starts.length)
            .allMatch(strip -> starts[strip] == offset + strip * stripBytes);
  }

  long width() {
    return number(TIFF.TAG_IMAGE_WIDTH, 0);
  }

  long height() {
    return number(TIFF.TAG_IMAGE_HEIGHT, 0);
  }

  /** A tag's first number. */
  long number(int tag, long absent) {
    long[] numbers = numbers(tag);
    return numbers.length == 0 ? absent : numbers[0];
  }

  String text(int tag) {
    Entry entry = tags.getEntryById(tag);
    return entry == null ? "" : entry.getValueAsString();
  }

  private long[] numbers(int tag) {
    Entry entry = tags.getEntryById(tag);
    if (entry == null) {
      return new long[0];
    }
    Object value = entry.getValue();
    return value instanceof Number number
        ? new long[] {number.longValue()}
        : IntStream.range(0, Array.getLength(value))
            .mapToLong(i -> Array.getLong(value, i))
            .toArray();
  }
}
