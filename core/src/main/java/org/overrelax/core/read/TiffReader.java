package org.overrelax.core.read;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.FileFault;

/** TIFF and BigTIFF. A page is z, a row y and a column x. */
final class TiffReader {
  private static final int GDAL_NO_DATA = 42113;
  private static final int PALETTE = 3;

  /** Each thread that decodes holds a page in memory. */
  private static final long PIXELS_AT_ONCE = 1 << 25;

  /** None, three for faxes, LZW, two for Deflate, and PackBits. JPEG would blur the labels. */
  private static final Set<Long> COMPRESSIONS = Set.of(1L, 2L, 3L, 4L, 5L, 8L, 32946L, 32773L);

  private TiffReader() {}

  static Dataset read(Path file) throws IOException {
    try (var in = new TrustedStream(file);
        var plain = new FileImageInputStream(file.toFile())) {
      List<TiffPage> pages = TiffPage.all(plain);
      TiffPage first = pages.getFirst();
      long planes = TiffDescription.planes(first, pages.size());
      Box shape = DataFiles.shape(planes, first.height(), first.width());
      Pixels pixels = pixels(first, in);
      Field stored =
          isBare(pages, pixels.sample())
              ? inPlace(file, first, pixels, plain.getByteOrder(), shape)
              : decoded(file, pages, pixels, shape);
      String gap = first.text(GDAL_NO_DATA).strip();
      List<Double> noData =
          gap.isEmpty() ? List.of() : List.of(TextNumbers.parse(gap).orElse(Double.NaN));
      return new Dataset(
          file, planes > 1 ? 3 : 2, shape, stored, pixels.coding(), noData, Optional.empty());
    }
  }

  private static Pixels pixels(TiffPage page, TrustedStream in) throws IOException {
    long model = page.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1);
    if (model > PALETTE) {
      throw new IOException("its colours are not grey, RGB or a palette; save it as one of those");
    }
    if (model == PALETTE || page.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1) > 1) {
      ImageReader reader = in.reader();
      if (model < 2 && reader.getRawImageType(page.index()).getNumBands() > 2) {
        throw new IOException("it has several bands; save just one");
      }
      return Pixels.of(reader.getImageTypes(page.index()).next().getColorModel());
    }
    int bits = (int) page.number(TIFF.TAG_BITS_PER_SAMPLE, 1);
    int bytes = bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
    long format = page.number(TIFF.TAG_SAMPLE_FORMAT, 1);
    char kind = format == 1 ? 'u' : format == 2 ? 'i' : format == 3 ? 'f' : '?';
    return Pixels.grey(
        Sample.of(kind, bytes)
            .filter(sample -> bytes < 8 || kind == 'f')
            .orElseThrow(() ->
                new IOException(
                    "it holds complex numbers or 64-bit integers; save it with 32 bits")));
  }

  /** Whether the pages are one uncompressed array, as they must be to share a directory. */
  private static boolean isBare(List<TiffPage> pages, Sample sample) {
    TiffPage first = pages.getFirst();
    long offset = first.number(TIFF.TAG_STRIP_OFFSETS, 0);
    long row = first.width() * sample.bytes;
    return first.number(TIFF.TAG_BITS_PER_SAMPLE, 1) == 8L * sample.bytes
        && first.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1) == 1
        && IntStream.range(0, pages.size())
            .allMatch(z -> pages.get(z).isBare(offset + z * first.height() * row, row));
  }

  private static Field inPlace(Path file, TiffPage first, Pixels pixels, ByteOrder order, Box shape)
      throws IOException {
    Sample sample = pixels.sample();
    long offset = first.number(TIFF.TAG_STRIP_OFFSETS, 0);
    if (offset + shape.cellCount() * sample.bytes > Files.size(file)) {
      throw new EOFException();
    }
    return new RawArray(file, FileChannel.open(file), offset, sample, order, shape);
  }

  private static Field decoded(Path file, List<TiffPage> pages, Pixels pixels, Box shape)
      throws IOException {
    if (shape.nz() > pages.size()) {
      throw new IOException(
          "it describes only the first of its %d planes; save it again as a grey stack"
              .formatted(shape.nz()));
    }
    long compression = pages.getFirst().number(TIFF.TAG_COMPRESSION, 1);
    if (!COMPRESSIONS.contains(compression)) {
      throw new IOException(
          "its compression (number %d) is lossy or unknown; save it with Deflate, LZW or none"
              .formatted(compression));
    }
    Pixels.requireDecodable(shape.nx(), shape.ny());
    int threads =
        Math.clamp(
            PIXELS_AT_ONCE / shape.stride(2),
            1,
            Math.min(pages.size(), Runtime.getRuntime().availableProcessors()));
    return Spool.of(
        file,
        pixels.sample(),
        shape,
        spool ->
            IntStream.range(0, threads)
                .parallel()
                .forEach(first -> {
                  try (var in = new TrustedStream(file)) {
                    ImageReader reader = in.reader();
                    for (int z = first; z < pages.size(); z += threads) {
                      pixels.spool(reader.readRaster(pages.get(z).index(), null), z, shape, spool);
                    }
                  } catch (IOException e) {
                    throw FileFault.reading(file, e);
                  }
                }));
  }

  /**
   * Hides the file's length from the decoder, which takes a page packed over 512 times for damage.
   * A plain mask packs tighter than that, and sizes are checked before it is decoded.
   */
  private static final class TrustedStream extends FileImageInputStream {
    TrustedStream(Path file) throws IOException {
      super(file.toFile());
    }

    @Override
    public long length() {
      return Long.MAX_VALUE;
    }

    ImageReader reader() {
      ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
      reader.setInput(this);
      return reader;
    }
  }
}
