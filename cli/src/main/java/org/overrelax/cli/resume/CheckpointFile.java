package org.overrelax.cli.resume;

import com.google.common.primitives.ImmutableDoubleArray;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.proto.Records;
import org.overrelax.server.state.Disk;

/** A whole checkpoint as checked records: version, iteration and count; the scalars; each plane. */
final class CheckpointFile {
  private static final int VERSION = 1;
  private static final int HEADER = -2;
  private static final int SCALARS = -1;

  private CheckpointFile() {}

  /** Replaces the file whole or not at all. */
  static void write(Path file, Job job, Checkpoint checkpoint) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + "." + ProcessHandle.current().pid());
    try (var raw = new FileOutputStream(draft.toFile())) {
      var out = new BufferedOutputStream(raw, 1 << 16);
      double[] scalars = checkpoint.scalars().toArray();
      int[] header = {VERSION, checkpoint.iteration(), scalars.length};
      Records.write(HEADER, MemorySegment.ofArray(header), out);
      Records.write(SCALARS, MemorySegment.ofArray(scalars), out);
      Records.writeAll(0, job.planes(), job.stateBytesPerPlane(), checkpoint.planes()::read, out);
      raw.getFD().sync();
      Disk.rename(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The planes are read later, in order, from the same stream. */
  static Checkpoint read(InputStream in) throws IOException {
    int[] header = new int[3];
    Records.read(HEADER, MemorySegment.ofArray(header), in);
    if (header[0] != VERSION) {
      throw new IOException("its format is version " + header[0]);
    }
    double[] scalars = new double[header[2]];
    Records.read(SCALARS, MemorySegment.ofArray(scalars), in);
    return new Checkpoint(
        header[1],
        ImmutableDoubleArray.copyOf(scalars),
        (plane, into) -> Records.read(plane, into, in));
  }
}
