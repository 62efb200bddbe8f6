package org.overrelax.core.read;

import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.DataLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.overrelax.core.problem.Box;

/**
 * Decodes an HDF5 dataset a slice at a time.
 *
 * @param fill the value of cells that were never written
 */
record HdfCells(DatasetBase array, Sample sample, ByteOrder order, double fill) {
  private static final int SLICE = 1 << 20;

  /** Only its words tell jHDF's fault at an absent chunk from that at a damaged one. */
  private static final Pattern ABSENT = Pattern.compile("^No chunk with offset|at address -1$");

  void spool(Box shape, Spool spool) throws IOException {
    if (array instanceof ChunkedDataset chunked) {
      spoolChunks(chunked, shape, spool);
      return;
    }
    for (Box slice : shape.pieces(SLICE)) {
      long[] start =
          IntStream.of(slowestFirst(0, slice.x(), slice.y(), slice.z())).asLongStream().toArray();
      ByteBuffer bytes =
          array.getDataLayout() == DataLayout.COMPACT
              ? array.getDataBuffer().slice()
              : array.getSliceDataBuffer(
                  start, slowestFirst(1, slice.nx(), slice.ny(), slice.nz()));
      double[] values = new double[(int) slice.cellCount()];
      sample.decode(bytes.order(order), 0, values, 0, values.length);
      spool.put(shape, slice, values);
    }
  }

  /** Chunk by chunk, as jHDF's own slices hold zeros, not the fill, where a chunk is absent. */
  private void spoolChunks(ChunkedDataset chunked, Box shape, Spool spool) throws IOException {
    int[] sizes = chunked.getChunkDimensions();
    Box size =
        DataFiles.shape(
            Arrays.stream(sizes, Math.max(0, sizes.length - 3), sizes.length)
                .asLongStream()
                .toArray());
    int across = (int) Math.max(1, SLICE / size.cellCount());
    for (Box strip : shape.tiles(across * size.nx(), size.ny(), size.nz())) {
      double[] values = new double[Math.toIntExact(strip.cellCount())];
      Arrays.fill(values, fill);
      for (Box part : strip.tiles(size.nx(), size.ny(), size.nz())) {
        chunk(chunked, part)
            .ifPresent(bytes -> {
              for (int z = 0; z < part.nz(); z++) {
                for (int y = 0; y < part.ny(); y++) {
                  sample.decode(
                      bytes,
                      size.index(0, y, z) * sample.bytes,
                      values,
                      strip.index(part.x(), part.y() + y, part.z() + z),
                      part.nx());
                }
              }
            });
      }
      spool.put(shape, strip, values);
    }
  }

  private Optional<ByteBuffer> chunk(ChunkedDataset chunked, Box part) {
    try {
      return Optional.of(
          ByteBuffer.wrap(
                  chunked.getDecompressedChunk(slowestFirst(0, part.x(), part.y(), part.z())))
              .order(order));
    } catch (HdfException e) {
      if (ABSENT.matcher(String.valueOf(e.getMessage())).find()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private int[] slowestFirst(int padding, int... xyz) {
    int rank = array.getDimensionsAsLong().length;
    return IntStream.range(0, rank)
        .map(i -> rank - 1 - i)
        .map(axis -> axis < 3 ? xyz[axis] : padding)
        .toArray();
  }
}
