package org.overrelax.core.read;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What ImageJ, OME and Python's tifffile say of a stack in its first page's description. The pages
 * alone can mislead: all planes may share one directory, or several channels take turns.
 */
final class TiffDescription {
  private static final Pattern NUMPY_SHAPE = Pattern.compile("^\\{.*\"shape\": \\[([\\d, ]+)]");
  private static final int SEPARATE_BANDS = 2;

  private TiffDescription() {}

  static long planes(TiffPage first, int pages) throws IOException {
    List<Long> sizes = sizesBeyondPage(first).stream().filter(size -> size > 1).toList();
    if (sizes.size() > 1) {
      throw new IOException("it is a hyperstack of several channels or times; save just one");
    }
    long planes = sizes.isEmpty() ? 1 : sizes.getFirst();
    if (pages > 1 && planes > pages) {
      throw new EOFException();
    }
    return Math.max(planes, pages);
  }

  private static List<Long> sizesBeyondPage(TiffPage first) throws IOException {
    String text = first.text(TIFF.TAG_IMAGE_DESCRIPTION);
    long bands = first.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
    if (text.startsWith("ImageJ=")) {
      List<Long> sizes = counts(text, "(?m)^%s=(\\d+)", "channels", "slices", "frames");
      return sizes.stream().anyMatch(size -> size > 1)
          ? sizes
          : counts(text, "(?m)^%s=(\\d+)", "images");
    }
    if (text.contains("<OME")) {
      List<Long> sizes = counts(text, "\\b%s=\"(\\d+)\"", "SizeC", "SizeZ", "SizeT");
      return List.of(sizes.get(0) / bands, sizes.get(1), sizes.get(2));
    }
    var shape = NUMPY_SHAPE.matcher(text);
    if (!shape.find()) {
      return List.of();
    }
    if (bands > 1 && first.number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == SEPARATE_BANDS) {
      throw new IOException(
          "its %d planes are stored as the bands of a colour image; save it with photometric='minisblack'"
              .formatted(bands));
    }
    List<Long> sizes =
        Pattern.compile(",")
            .splitAsStream(shape.group(1))
            .map(size -> Long.valueOf(size.strip()))
            .toList();
    int inPage = bands > 1 || (sizes.getLast() == 1 && first.width() > 1) ? 3 : 2;
    return sizes.subList(0, Math.max(0, sizes.size() - inPage));
  }

  private static List<Long> counts(String text, String pattern, String... keys) {
    return Stream.of(keys)
        .map(key -> Pattern.compile(pattern.formatted(key)).matcher(text))
        .map(count -> count.find() ? Long.parseLong(count.group(1)) : 1)
        .toList();
  }
}
