package org.overrelax.core.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Field;

/** PNG and BMP. The top row is y = 0. */
final class PictureReader {
  private PictureReader() {}

  static Dataset read(Path file) throws IOException {
    try (var in = new FileImageInputStream(file.toFile())) {
      ImageReader reader = reader(in);
      Box shape = DataFiles.shape(reader.getHeight(0), reader.getWidth(0));
      Pixels.requireDecodable(shape.nx(), shape.ny());
      Pixels pixels = Pixels.of(reader.getImageTypes(0).next().getColorModel());
      Field stored =
          Spool.of(
              file,
              pixels.sample(),
              shape,
              spool -> {
                try (var again = new FileImageInputStream(file.toFile())) {
                  pixels.spool(reader(again).read(0).getRaster(), 0, shape, spool);
                }
              });
      return new Dataset(file, 2, shape, stored, pixels.coding(), List.of(), Optional.empty());
    }
  }

  private static ImageReader reader(FileImageInputStream in) throws IOException {
    for (String format : List.of("png", "bmp")) {
      ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
      if (reader.getOriginatingProvider().canDecodeInput(in)) {
        reader.setInput(in);
        return reader;
      }
    }
    throw new IOException("it is neither a PNG nor a BMP, whatever its name; save it as one");
  }
}
