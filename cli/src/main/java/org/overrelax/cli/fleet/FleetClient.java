package org.overrelax.cli.fleet;

import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.protobuf.Empty;
import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Context;
import io.grpc.Status;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Records;
import org.overrelax.proto.Storage;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.Creation;
import org.overrelax.proto.v1.FileId;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.JobId;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobView;
import org.overrelax.proto.v1.OperatorServiceGrpc;
import org.overrelax.proto.v1.OperatorServiceGrpc.OperatorServiceBlockingStub;
import org.overrelax.proto.v1.Request;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.proto.v1.Watching;
import org.overrelax.server.schedule.Views;

/**
 * An operator's calls. Each is repeated until the coordinator answers.
 *
 * @param patience how long to wait for a coordinator that cannot be reached, or a job that waits
 */
public record FleetClient(Connection connection, Duration patience) implements AutoCloseable {
  private static final int WINDOW_CHUNKS = 16;
  private static final int WATCH_MILLIS = 500;
  private static final Duration FIRST_CONTACT = Duration.ofSeconds(10);
  private static final Duration LEAST_DEADLINE = Duration.ofSeconds(2);

  /**
   * Fails soon if the coordinator is not there at all, which is likelier a mistake than an outage.
   */
  @CanIgnoreReturnValue
  public FleetClient reached() {
    var _ = new FleetClient(connection, Comparators.min(patience, FIRST_CONTACT)).survey();
    return this;
  }

  @CanIgnoreReturnValue
  public <T> T call(Function<OperatorServiceBlockingStub, T> call) {
    long millis = Math.max(patience.toMillis(), LEAST_DEADLINE.toMillis());
    return connection.call(
        patience,
        channel ->
            call.apply(
                OperatorServiceGrpc.newBlockingStub(channel)
                    .withDeadlineAfter(millis, TimeUnit.MILLISECONDS)));
  }

  public FleetView survey() {
    return call(stub -> stub.survey(Empty.getDefaultInstance()));
  }

  public JobView watch(long id, int millis) {
    return call(stub -> stub.watch(Watching.newBuilder().setId(id).setMillis(millis).build()));
  }

  @CanIgnoreReturnValue
  public JobRecord cancel(long id) {
    return call(stub -> stub.cancel(JobId.newBuilder().setId(id).build()));
  }

  @CanIgnoreReturnValue
  public JobRecord remove(long id) {
    return call(stub -> stub.remove(JobId.newBuilder().setId(id).build()));
  }

  /** Uploads and queues a job, and returns its number. A refused job leaves nothing behind. */
  public long submit(Job job, PlaneSource inputs, Request request) {
    byte[] description = job.toBytes();
    if (description.length > Protocol.MAX_DESCRIPTION_BYTES) {
      throw new BadInputException(
          "the axes and the values on the sides take %,d bytes; a fleet allows %,d. Make some sides constant"
              .formatted(description.length, Protocol.MAX_DESCRIPTION_BYTES));
    }
    Creation creation =
        Creation.newBuilder()
            .setRequest(request.toBuilder().setKey(Token.newSecret()))
            .setDescription(UnsafeByteOperations.unsafeWrap(description))
            .build();
    long id = reached().call(stub -> stub.create(creation)).getId();
    FileId file = FileId.newBuilder().setJob(id).setKind(FileId.Kind.KIND_INPUTS).build();
    try (var transfer = Context.current().withCancellation()) {
      Storage storage = storage(transfer);
      Records.writeAll(
          0, job.planes(), job.inputBytesPerPlane(), inputs::read, storage.upload(file, 0));
      storage.seal(Sealing.newBuilder().setFile(file).build());
    } catch (RuntimeException e) {
      if (Status.fromThrowable(e).getCode() != Status.Code.UNAVAILABLE) {
        withdraw(id, e);
      }
      throw e;
    }
    return id;
  }

  /** A failure to clean up must not hide the fault that called for it. */
  private void withdraw(long id, RuntimeException fault) {
    try {
      cancel(id);
      remove(id);
    } catch (RuntimeException e) {
      fault.addSuppressed(e);
    }
  }

  /** Follows a job to its end. A running job is waited for; one that is not, only so long. */
  public JobRecord await(long id, Consumer<JobView> watcher) {
    long runningAt = System.nanoTime();
    while (true) {
      JobView view = watch(id, WATCH_MILLIS);
      watcher.accept(view);
      JobRecord job = view.getRecord();
      if (job.getFinishedMillis() > 0) {
        return job;
      } else if (job.getState() == JobRecord.State.STATE_RUNNING && job.getNote().isEmpty()) {
        runningAt = System.nanoTime();
      } else if (System.nanoTime() - runningAt > patience.toNanos()) {
        throw Status.DEADLINE_EXCEEDED
            .withDescription(
                "after %d s, job %d is still %s. It stays in the queue; see 'sor fetch %d' and 'sor cancel %d'"
                    .formatted(
                        patience.toSeconds(),
                        id,
                        job.getNote().isEmpty() ? Views.status(job) : job.getNote(),
                        id,
                        id))
            .asRuntimeException();
      }
    }
  }

  /** Downloads an ended job's result, with NaN for planes that stayed at home. */
  public Result fetch(JobRecord record) {
    try (var transfer = Context.current().withCancellation()) {
      return new Retrieval(storage(transfer), record).result();
    }
  }

  private Storage storage(Context transfer) {
    return new Storage(connection, transfer, patience, WINDOW_CHUNKS);
  }

  @Override
  public void close() {
    connection.close();
  }
}
