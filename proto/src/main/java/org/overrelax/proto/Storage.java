package org.overrelax.proto;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Context;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.overrelax.proto.v1.Chunk;
import org.overrelax.proto.v1.FileId;
import org.overrelax.proto.v1.Range;
import org.overrelax.proto.v1.Sealing;
import org.overrelax.proto.v1.StorageServiceGrpc;
import org.overrelax.proto.v1.StorageServiceGrpc.StorageServiceBlockingStub;

/**
 * A job's files on the coordinator, as streams. Each chunk is a call of its own, so a transfer
 * resumes where a lost connection cut it off.
 *
 * @param context cancel it to end every transfer
 * @param window how many chunks may be on their way at once
 */
public record Storage(Connection connection, Context context, Duration patience, int window) {
  public byte[] description(FileId file) {
    return join(start(stub -> stub.describe(file))).getJob().toByteArray();
  }

  public void seal(Sealing sealing) {
    var _ = join(start(stub -> stub.seal(sealing)));
  }

  public InputStream download(FileId file, long from, long to, boolean compress) {
    Range whole = Range.newBuilder().setFile(file).setOffset(from).setCompress(compress).build();
    return new SequenceInputStream(Iterators.asEnumeration(new Download(whole, to))) {
      @Override
      public void close() {} // The inherited one would fetch all that is left.
    };
  }

  /** Flushing the stream waits until the coordinator has all that was written. */
  public OutputStream upload(FileId file, long from) {
    return new Upload(file, from);
  }

  private <T> CompletableFuture<T> start(Function<StorageServiceBlockingStub, T> call) {
    return CompletableFuture.supplyAsync(
        () -> connection.call(patience, call.compose(StorageServiceGrpc::newBlockingStub)),
        context.fixedContextExecutor(Thread::startVirtualThread));
  }

  private static <T> T join(CompletableFuture<T> call) {
    try {
      return call.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
      throw e;
    }
  }

  private final class Download implements Iterator<InputStream> {
    private final Queue<CompletableFuture<ByteString>> coming = new ArrayDeque<>();
    private final Range whole;
    private final long end;
    private long asked;

    Download(Range whole, long end) {
      this.whole = whole;
      this.end = end;
      asked = whole.getOffset();
    }

    @Override
    public boolean hasNext() {
      return asked < end || !coming.isEmpty();
    }

    @Override
    public InputStream next() {
      while (asked < end && coming.size() < window) {
        int length = (int) Math.min(Protocol.CHUNK_BYTES, end - asked);
        Range range = whole.toBuilder().setOffset(asked).setLength(length).build();
        coming.add(start(stub -> Chunks.verified(stub.get(range))));
        asked += length;
      }
      return join(coming.remove()).newInput();
    }
  }

  private final class Upload extends OutputStream {
    private final Queue<CompletableFuture<?>> going = new ArrayDeque<>();
    private final FileId file;
    private long offset;
    private byte[] buffer = new byte[0];
    private int filled;

    Upload(FileId file, long offset) {
      this.file = file;
      this.offset = offset;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      for (int end = from + length; from < end; ) {
        if (filled == buffer.length) {
          send(window - 1);
          buffer = new byte[Protocol.CHUNK_BYTES];
        }
        int taken = Math.min(end - from, buffer.length - filled);
        System.arraycopy(bytes, from, buffer, filled, taken);
        filled += taken;
        from += taken;
      }
    }

    @Override
    public void flush() {
      send(0);
    }

    private void send(int leaveGoing) {
      if (filled > 0) {
        ByteString data = UnsafeByteOperations.unsafeWrap(buffer, 0, filled);
        Chunk chunk = Chunks.of(offset, data).setFile(file).build();
        going.add(start(stub -> stub.put(chunk)));
        offset += filled;
        buffer = new byte[0];
        filled = 0;
      }
      while (going.size() > leaveGoing) {
        var _ = join(going.remove());
      }
    }
  }
}
