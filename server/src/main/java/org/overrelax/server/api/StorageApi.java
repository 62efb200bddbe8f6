package org.overrelax.server.api;

import static org.overrelax.server.api.Replies.reply;

import com.google.protobuf.ByteString;
import com.google.protobuf.Empty;
import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import org.overrelax.proto.Chunks;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Role;
import org.overrelax.proto.v1.Chunk;
import org.overrelax.proto.v1.Description;
import org.overrelax.proto.v1.FileId;
import org.overrelax.proto.v1.Range;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.proto.v1.StorageServiceGrpc;
import org.overrelax.server.schedule.EventLoop;
import org.overrelax.server.schedule.FileAccess.Grant;
import org.overrelax.server.schedule.Scheduler;
import org.overrelax.server.state.Disk;

/** Moves chunks between the wire and the disk. The scheduler only says which are allowed. */
public final class StorageApi extends StorageServiceGrpc.StorageServiceImplBase {
  private final EventLoop loop;
  private final Scheduler scheduler;

  public StorageApi(EventLoop loop, Scheduler scheduler) {
    this.loop = loop;
    this.scheduler = scheduler;
  }

  @Override
  public void describe(FileId file, StreamObserver<Description> caller) {
    Role role = Gatekeeper.caller();
    reply(
        caller,
        () -> {
          byte[] job = loop.call(() -> scheduler.files().toDescribe(role, file)).description();
          return Description.newBuilder().setJob(UnsafeByteOperations.unsafeWrap(job)).build();
        });
  }

  @Override
  public void get(Range range, StreamObserver<Chunk> caller) {
    Role role = Gatekeeper.caller();
    if (range.getCompress()) {
      ((ServerCallStreamObserver<Chunk>) caller).setCompression("gzip");
    }
    reply(
        caller,
        () -> {
          Grant grant = loop.call(() -> scheduler.files().toRead(role, range.getFile()));
          check(grant, range.getOffset(), range.getLength());
          return Chunks.of(range.getOffset(), read(grant, range)).build();
        });
  }

  /** What is missing reads as zeros, which the reader's checksums then show up as damage. */
  private static ByteString read(Grant grant, Range range) throws IOException {
    byte[] data = new byte[range.getLength()];
    try (var file = FileChannel.open(grant.file())) {
      var _ =
          Channels.newInputStream(file.position(range.getOffset()))
              .readNBytes(data, 0, data.length);
    } catch (NoSuchFileException e) {
      return UnsafeByteOperations.unsafeWrap(data);
    }
    return UnsafeByteOperations.unsafeWrap(data);
  }

  @Override
  public void put(Chunk chunk, StreamObserver<Empty> caller) {
    Role role = Gatekeeper.caller();
    reply(caller, () -> writing(role, chunk.getFile(), () -> write(role, chunk)));
  }

  private Empty write(Role role, Chunk chunk) throws IOException {
    ByteBuffer data = Chunks.verified(chunk).asReadOnlyByteBuffer();
    Grant grant = loop.call(() -> scheduler.files().toWrite(role, chunk.getFile()));
    check(grant, chunk.getOffset(), data.remaining());
    try (var file =
        FileChannel.open(grant.file(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      for (long at = chunk.getOffset(); data.hasRemaining(); ) {
        at += file.write(data, at);
      }
    }
    return Empty.getDefaultInstance();
  }

  @Override
  public void seal(Sealing sealing, StreamObserver<Empty> caller) {
    Role role = Gatekeeper.caller();
    reply(caller, () -> writing(role, sealing.getFile(), () -> seal(role, sealing)));
  }

  private Empty seal(Role role, Sealing sealing) throws IOException {
    FileId file = sealing.getFile();
    if (role == Role.OPERATOR && loop.call(() -> scheduler.files().hasInputs(file.getJob()))) {
      return Empty.getDefaultInstance();
    }
    Grant grant = loop.call(() -> scheduler.files().toWrite(role, file));
    long start = System.nanoTime();
    if (Files.exists(grant.file())) {
      Disk.sync(grant.file());
    }
    double cost = sealing.getCostSeconds() + (System.nanoTime() - start) / 1e9;
    return loop.call(() -> {
      scheduler.files().sealed(role, sealing.toBuilder().setCostSeconds(cost).build());
      return Empty.getDefaultInstance();
    });
  }

  private Empty writing(Role role, FileId file, Replies.Answer<Empty> write)
      throws IOException, InterruptedException {
    try {
      return write.get();
    } catch (IOException e) {
      throw loop.call(() -> scheduler.files().refused(role, file, e)).asRuntimeException();
    }
  }

  private static void check(Grant grant, long offset, int length) {
    if (length < 0
        || length > Protocol.CHUNK_BYTES
        || offset < grant.from()
        || offset > grant.to() - length) {
      throw Status.PERMISSION_DENIED
          .withDescription("those bytes are not the caller's, or are more than a chunk")
          .asRuntimeException();
    }
  }
}
