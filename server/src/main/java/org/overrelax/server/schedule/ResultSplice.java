package org.overrelax.server.schedule;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Splice;
import org.overrelax.core.problem.Field;
import org.overrelax.proto.Records;
import org.overrelax.server.state.Disk;
import org.overrelax.server.state.JobFolder;

/**
 * Puts an earlier job's result into a later one's inputs. It is slow, so it runs off the
 * scheduler's thread, and it may safely be done twice.
 */
record ResultSplice(JobFolder earlier, JobFolder later, List<String> fields) {
  void run() throws IOException {
    Path draft = later.path().resolve("spliced");
    try {
      write(draft);
      Disk.sync(draft);
      Disk.rename(draft, later.inputs());
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void write(Path draft) throws IOException {
    Job job = Job.fromBytes(later.description());
    try (var arena = Arena.ofConfined();
        var in = new BufferedInputStream(Files.newInputStream(later.inputs()));
        var out = new BufferedOutputStream(Files.newOutputStream(draft))) {
      Field result = result(arena);
      var inputs =
          new Splice(
              job,
              (plane, into) -> Records.read(plane, into, in),
              Maps.asMap(Sets.newHashSet(fields), _ -> result));
      Records.writeAll(0, job.planes(), job.inputBytesPerPlane(), inputs::read, out);
    }
  }

  /** The earlier solution, checked and laid end to end in a mapped scratch file. */
  private Field result(Arena arena) throws IOException {
    Job job = Job.fromBytes(earlier.description());
    long bytes = job.solutionBytesPerPlane();
    try (var in = new BufferedInputStream(Files.newInputStream(earlier.solution()));
        var scratch =
            FileChannel.open(
                later.path().resolve("earlier"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
      MemorySegment planes =
          scratch.map(FileChannel.MapMode.READ_WRITE, 0, bytes * job.planes(), arena);
      for (int plane = 0; plane < job.planes(); plane++) {
        Records.read(plane, planes.asSlice(plane * bytes, bytes), in);
      }
      return job.solution(planes).from("the result of job " + earlier.id());
    }
  }
}
