package org.overrelax.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Splice;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.report.Fingerprint;
import org.overrelax.core.write.Outputs;
import org.overrelax.core.write.Subject;
import org.overrelax.proto.Records;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.CheckpointMark;

/** A pinned slab's planes, in a folder for the job within the offered one. */
final class HomeShelf implements Shelf {
  private static final String CHECKPOINT = "checkpoint-1-";

  private final OfferedFolder offer;
  private final Supplier<Assignment> assignment;
  private final Shelf remote;
  private final Path folder;
  private final int from;
  private final int to;
  private final Closer openFiles = Closer.create();

  HomeShelf(OfferedFolder offer, Supplier<Assignment> assignment, Shelf remote) {
    this.offer = offer;
    this.assignment = assignment;
    this.remote = remote;
    from = offer.terms().getFrom();
    to = offer.terms().getTo();
    // The key is the submitter's text, so only its hash may reach a path.
    String key = Hashing.sha256().hashString(assignment.get().getKey(), UTF_8).toString();
    folder =
        offer.folder().resolve("job-" + assignment.get().getJob() + "-" + key.substring(0, 12));
  }

  @Override
  public PlaneSource inputs(Job job) {
    return new Splice(job, remote.inputs(job), offer.fields());
  }

  @Override
  public PlaneSource checkpoint(Job job, CheckpointMark mark) {
    Path file = checkpointFile(mark.getAttempt(), mark.getIteration());
    try {
      InputStream in =
          Files.exists(file)
              ? openFiles.register(new BufferedInputStream(Files.newInputStream(file)))
              : InputStream.nullInputStream();
      return (plane, into) -> Records.read(plane, into, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void putCheckpoint(Job job, Checkpoint checkpoint) {
    CheckpointMark committed = assignment.get().getCommitted();
    Path file = checkpointFile(assignment.get().getAttempt(), checkpoint.iteration());
    try {
      Files.createDirectories(folder);
      deleteCheckpointsBefore(checkpointFile(committed.getAttempt(), committed.getIteration()));
      try (var out = new BufferedOutputStream(Files.newOutputStream(file))) {
        Records.writeAll(from, to, job.stateBytesPerPlane(), checkpoint.planes()::read, out);
      }
      sync(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String putSolution(Job job, Crew.Solved solved) {
    long bytes = job.solutionBytesPerPlane();
    try (var arena = Arena.ofShared()) {
      MemorySegment planes = arena.allocate(bytes * (to - from), Double.BYTES);
      for (int plane = from; plane < to; plane++) {
        solved.solution().read(plane, planes.asSlice((plane - from) * bytes, bytes));
      }
      var part = new Result(cutDown(job), solved.outcome(), planes, List.of(), 0, () -> {});
      Files.createDirectories(folder);
      Path file = folder.resolve("solution.npy");
      new Outputs(List.of(file)).write(Subject.of(part));
      sync(file);
      return Fingerprint.of(part);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void deleteCheckpoints() throws IOException {
    if (Files.exists(folder)) {
      deleteCheckpointsBefore(checkpointFile(Integer.MAX_VALUE, 0));
    }
  }

  /** A seal promises that a file, and the names that lead to it, will last through a power cut. */
  private void sync(Path file) throws IOException {
    for (Path path : List.of(file, folder, offer.folder())) {
      try (var channel = FileChannel.open(path)) {
        channel.force(true);
      }
    }
  }

  /** The job as if the offered planes were all of its grid. */
  private Job cutDown(Job job) {
    var axes = new ArrayList<>(job.grid().axes());
    Axis cut = axes.get(job.cutAxis());
    axes.set(
        job.cutAxis(), Axis.stretched(cut.face(from), cut.widths().subArray(from, to).toArray()));
    var grid = new Grid(axes, job.grid().axisymmetric());
    return new Job(grid, job.layout(), job.options(), job.supplies(), job.walls(), job.regions());
  }

  /** The names start with the format's version, and sort by age. */
  private Path checkpointFile(int attempt, int iteration) {
    return folder.resolve(CHECKPOINT + "%010d-%010d".formatted(attempt, iteration));
  }

  private void deleteCheckpointsBefore(Path kept) throws IOException {
    for (Path file : MoreFiles.listFiles(folder)) {
      if (String.valueOf(file.getFileName()).startsWith(CHECKPOINT) && file.compareTo(kept) < 0) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() {
    try {
      openFiles.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
