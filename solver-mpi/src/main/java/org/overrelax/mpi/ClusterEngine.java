package org.overrelax.mpi;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.overrelax.core.balance.CostModel;
import org.overrelax.core.balance.Worker;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Resumable;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Words;
import org.overrelax.standalone.Crew;

/**
 * Solves on one cluster, with no coordinator.
 *
 * @param scratch where rank 0 gathers the solution, which may not fit its memory
 */
public record ClusterEngine(Cluster cluster, Path scratch) implements Resumable {
  /** One thread's cell updates a second. */
  private static final double TYPICAL_SPEED = 1e9;

  /** Beside a job of this length, the second or two that timing the ranks takes is little. */
  private static final double LONG_SECONDS = 60;

  /** The last one counts: the others get the code compiled. */
  private static final int MEASUREMENTS = 4;

  @Override
  @SuppressWarnings("MustBeClosedChecker") // The result owns the arena.
  public Result run(Job job, PlaneSource inputs, Optional<Checkpoint> resume, Monitor monitor) {
    measureIfLong(job);
    var attempt = new Crew.Attempt(job, new Alone(job.planes()), inputs, resume, monitor);
    try (FileChannel file = openScratch(job)) {
      Lead.Done done = cluster.lead(attempt);
      try (Crew.Solved slab = done.slab()) {
        write(job, slab.solution(), file);
      }
      Arena arena = Arena.ofShared();
      MemorySegment planes = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena);
      return new Result(job, done.slab().outcome(), planes, shares(done), 0, arena::close);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot gather the solution in " + scratch + ": " + e, e);
    }
  }

  /** Nobody deals this job again, so its one deal must be a good one. */
  private void measureIfLong(Job job) {
    var typical = new Worker(TYPICAL_SPEED * cluster.threads(), Long.MAX_VALUE, Link.FREE);
    if (CostModel.of(job).seconds(typical, job.planes()) > LONG_SECONDS) {
      for (int i = 0; i < MEASUREMENTS; i++) {
        var _ = cluster.speed();
      }
    }
  }

  /** The file has no name once it is open, so no ending leaves it behind. */
  private FileChannel openScratch(Job job) throws IOException {
    long needed = job.planes() * job.solutionBytesPerPlane();
    if (!Files.isDirectory(scratch)
        || !Files.isWritable(scratch)
        || Files.getFileStore(scratch).getUsableSpace() < needed) {
      throw new BadInputException(
          "%s is not a writable folder with room for the solution's %s; name one with --scratch"
              .formatted(scratch, Words.bytes(needed)));
    }
    return FileChannel.open(Files.createTempFile(scratch, "sor", ""), READ, WRITE, DELETE_ON_CLOSE);
  }

  private static void write(Job job, PlaneSource solution, FileChannel file) throws IOException {
    try (var arena = Arena.ofConfined()) {
      MemorySegment record = arena.allocate(job.solutionBytesPerPlane(), Double.BYTES);
      for (int plane = 0; plane < job.planes(); plane++) {
        solution.read(plane, record);
        for (ByteBuffer bytes = record.asByteBuffer(); bytes.hasRemaining(); ) {
          file.write(bytes);
        }
      }
    }
  }

  private List<Result.Share> shares(Lead.Done done) {
    Seating seating = done.seating();
    return IntStream.range(0, seating.ranks().size())
        .mapToObj(rank ->
            new Result.Share(cluster.name(rank), seating.planesOf(rank), done.timings().get(rank)))
        .toList();
  }
}
