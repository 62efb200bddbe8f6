package org.overrelax.standalone;

import com.google.common.base.Suppliers;
import io.grpc.Context;
import java.io.InputStream;
import java.util.function.Supplier;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Records;
import org.overrelax.proto.Storage;
import org.overrelax.proto.v1.Assignment;
import org.overrelax.proto.v1.CheckpointMark;
import org.overrelax.proto.v1.FileId;
import org.overrelax.proto.v1.FileId.Kind;
import org.overrelax.proto.v1.Sealing;

/** A slab's planes on the coordinator's disk. */
final class RemoteShelf implements Shelf {
  /** What all the solvers of a job may have on their way at once, which the coordinator buffers. */
  private static final int JOB_WINDOW_BYTES = 32 << 20;

  /** Below this many bytes a second, gzip outruns the link. */
  private static final double SLOW_LINK = 15e6;

  private final Storage storage;
  private final FileId attempt;
  private final int from;
  private final int to;
  private final boolean compress;

  RemoteShelf(Connection connection, Context context, String session, Assignment assignment) {
    double inFlight = 2 * assignment.getLink().getLatency() * assignment.getLink().getBandwidth();
    int most =
        Math.max(2, JOB_WINDOW_BYTES / Protocol.CHUNK_BYTES / (assignment.getCutsCount() - 1));
    int window = Math.clamp(4 + (long) (2 * inFlight / Protocol.CHUNK_BYTES), 2, most);
    storage = new Storage(connection, context, Uplink.FOREVER, window);
    attempt =
        FileId.newBuilder()
            .setJob(assignment.getJob())
            .setAttempt(assignment.getAttempt())
            .setSession(session)
            .build();
    from = assignment.getCuts(assignment.getPart());
    to = assignment.getCuts(assignment.getPart() + 1);
    compress = assignment.getLink().getBandwidth() < SLOW_LINK;
  }

  byte[] description() {
    return storage.description(attempt);
  }

  void seal(Kind kind, int iteration, Sealing.Builder sealing) {
    storage.seal(sealing.setFile(file(kind, iteration)).build());
  }

  @Override
  public PlaneSource inputs(Job job) {
    return get(file(Kind.KIND_INPUTS, 0), job.inputBytesPerPlane(), compress);
  }

  @Override
  public PlaneSource checkpoint(Job job, CheckpointMark mark) {
    return get(file(Kind.KIND_CHECKPOINT, mark.getIteration()), job.stateBytesPerPlane(), false);
  }

  @Override
  public void putCheckpoint(Job job, Checkpoint checkpoint) {
    put(
        file(Kind.KIND_CHECKPOINT, checkpoint.iteration()),
        job.stateBytesPerPlane(),
        checkpoint.planes());
  }

  @Override
  public String putSolution(Job job, Crew.Solved solved) {
    put(file(Kind.KIND_SOLUTION, 0), job.solutionBytesPerPlane(), solved.solution());
    return "";
  }

  private FileId file(Kind kind, int iteration) {
    return attempt.toBuilder().setKind(kind).setIteration(iteration).build();
  }

  private PlaneSource get(FileId file, long bytes, boolean compressed) {
    Supplier<InputStream> stream =
        Suppliers.memoize(() ->
            storage.download(
                file, Records.offset(from, bytes), Records.offset(to, bytes), compressed));
    return (plane, into) -> Records.read(plane, into, stream.get());
  }

  private void put(FileId file, long bytes, PlaneSource planes) {
    Records.writeAll(
        from, to, bytes, planes::read, storage.upload(file, Records.offset(from, bytes)));
  }
}
