package org.overrelax.core.read;

import com.google.common.primitives.ImmutableIntArray;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Scan;

/**
 * How an image's pixels become stored numbers. They are taken from the raster, since Java's colour
 * conversions would bend greys and clamp floats.
 */
record Pixels(Coding coding, Sample sample, int colourBands, boolean alpha) {
  /** A page is decoded whole. */
  private static final long MOST = 1 << 28;

  /** The pixels of a PNG, a BMP, or a TIFF of unsigned samples. */
  static Pixels of(ColorModel model) throws IOException {
    Sample unsigned =
        model.getTransferType() == DataBuffer.TYPE_BYTE ? Sample.UINT8 : Sample.UINT16;
    if (model instanceof IndexColorModel palette) {
      var colours =
          IntStream.range(0, palette.getMapSize()).map(palette::getRGB).map(Coding::fromArgb);
      return new Pixels(new Coding.Palette(ImmutableIntArray.copyOf(colours)), unsigned, 1, false);
    }
    if (model.getNumComponents() == 1) {
      return grey(unsigned);
    }
    if (model.getNumColorComponents() > 3
        || IntStream.of(model.getComponentSize()).anyMatch(bits -> bits != 8)) {
      throw new IOException("its colours are not 8-bit RGB; save it as that, or as plain grey");
    }
    // 24 bits of colour are exact in a float.
    return new Pixels(
        new Coding.Rgb(), Sample.FLOAT32, model.getNumColorComponents(), model.hasAlpha());
  }

  static Pixels grey(Sample sample) {
    return new Pixels(Coding.Scaled.PLAIN, sample, 1, false);
  }

  static void requireDecodable(long width, long height) throws IOException {
    if (width * height > MOST) {
      throw new IOException(
          "a page has %,d pixels, and the limit is %,d; save it as .npy"
              .formatted(width * height, MOST));
    }
  }

  void spool(Raster raster, int page, Box shape, Spool spool) {
    int longest = (int) Math.min(Scan.PIECE, shape.stride(2));
    double[] values = new double[longest];
    int[] samples = new int[longest * raster.getNumBands()];
    for (Box piece : shape.layer(2, page).pieces(longest)) {
      if (raster.getTransferType() == DataBuffer.TYPE_FLOAT
          || raster.getTransferType() == DataBuffer.TYPE_DOUBLE) {
        raster.getSamples(piece.x(), piece.y(), piece.nx(), piece.ny(), 0, values);
      } else {
        raster.getPixels(piece.x(), piece.y(), piece.nx(), piece.ny(), samples);
        for (int i = 0, count = (int) piece.cellCount(); i < count; i++) {
          values[i] = stored(samples, i * raster.getNumBands());
        }
      }
      spool.put(shape, piece, values);
    }
  }

  private double stored(int[] samples, int at) {
    if (!(coding instanceof Coding.Rgb)) {
      // A raster knows neither signed bytes nor unsigned ints.
      return switch (sample) {
        case INT8 -> (byte) samples[at];
        case UINT32 -> (double) Integer.toUnsignedLong(samples[at]);
        default -> samples[at];
      };
    }
    if (alpha && samples[at + colourBands] == 0) {
      return Coding.TRANSPARENT;
    }
    return colourBands == 1
        ? samples[at] * 0x010101
        : (samples[at] << 16) | (samples[at + 1] << 8) | samples[at + 2];
  }
}
