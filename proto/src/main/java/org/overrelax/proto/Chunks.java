package org.overrelax.proto;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import org.overrelax.proto.v1.Chunk;

/** A stretch of a job's file on the wire. */
public final class Chunks {
  private Chunks() {}

  public static Chunk.Builder of(long offset, ByteString data) {
    return Chunk.newBuilder()
        .setOffset(offset)
        .setData(data)
        .setCrc32C(Protocol.checksum(data, offset));
  }

  /** Throws DATA_LOSS, on which the call is repeated, if the chunk was damaged on its way. */
  public static ByteString verified(Chunk chunk) {
    if (chunk.getCrc32C() != Protocol.checksum(chunk.getData(), chunk.getOffset())) {
      throw Status.DATA_LOSS.withDescription("a chunk is damaged").asRuntimeException();
    }
    return chunk.getData();
  }
}
