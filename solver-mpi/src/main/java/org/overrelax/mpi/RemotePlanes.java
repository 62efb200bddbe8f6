package org.overrelax.mpi;

import com.google.common.io.ByteStreams;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.mpi.binding.Buffers;
import org.overrelax.mpi.post.Letter;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Topic;

/**
 * Plane records that another rank serves, read in order. They come a batch at a time and only when
 * asked for, so neither rank ever holds more than a batch of the other's.
 */
final class RemotePlanes implements PlaneSource, AutoCloseable {
  private static final long BATCH_BYTES = 4 << 20;

  private final Mailbox mail;
  private final int server;
  private final int end;
  private @Nullable Letter batch;
  private int batchFrom;
  private int batchTo;
  private boolean closed;

  /** Closes itself once the plane before {@code end} has been read. */
  RemotePlanes(Mailbox mail, int server, int end) {
    this.mail = mail;
    this.server = server;
    this.end = end;
  }

  /** Answers a reader until it closes. */
  static void serve(Mailbox mail, int reader, PlaneSource planes, long recordBytes) {
    while (true) {
      byte[] request = mail.receive(reader, Topic.REQUEST).open();
      if (request.length == 0) {
        return;
      }
      var in = ByteStreams.newDataInput(request);
      int from = in.readInt();
      int count = in.readInt();
      MemorySegment records = Buffers.allocate(count * recordBytes);
      try {
        for (int i = 0; i < count; i++) {
          planes.read(from + i, records.asSlice(i * recordBytes, recordBytes));
        }
        mail.lend(reader, Topic.PLANES, records);
        mail.flush();
      } finally {
        Buffers.free(records);
      }
    }
  }

  @Override
  public void read(int plane, MemorySegment into) {
    long recordBytes = into.byteSize();
    if (batch == null || plane < batchFrom || plane >= batchTo) {
      freeBatch();
      batchFrom = plane;
      batchTo = plane + Math.clamp(BATCH_BYTES / Math.max(1, recordBytes), 1, end - plane);
      var request = ByteStreams.newDataOutput();
      request.writeInt(batchFrom);
      request.writeInt(batchTo - batchFrom);
      mail.send(server, Topic.REQUEST, request.toByteArray());
      batch = mail.receive(server, Topic.PLANES);
    }
    into.copyFrom(batch.body().asSlice((plane - batchFrom) * recordBytes, recordBytes));
    if (plane == end - 1) {
      close();
    }
  }

  private void freeBatch() {
    if (batch != null) {
      batch.close();
      batch = null;
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      freeBatch();
      mail.send(server, Topic.REQUEST);
    }
  }
}
