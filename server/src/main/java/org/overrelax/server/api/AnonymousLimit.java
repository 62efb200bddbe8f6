package org.overrelax.server.api;

import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import java.util.concurrent.atomic.AtomicLong;
import org.overrelax.server.state.Keyring;

/**
 * Keeps the messages of callers with no token small, as health and reflection admit anyone. gRPC
 * has one limit for all calls, but ends a call whose tracer throws while a message arrives.
 */
public final class AnonymousLimit extends ServerStreamTracer.Factory {
  private static final int MAX_BYTES = 4096;

  private final Keyring keys;

  public AnonymousLimit(Keyring keys) {
    this.keys = keys;
  }

  @Override
  public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
    return keys.roleOf(headers).isPresent() ? new ServerStreamTracer() {} : new Meter();
  }

  private static final class Meter extends ServerStreamTracer {
    private final AtomicLong arrived = new AtomicLong();

    @Override
    public void inboundMessage(int number) {
      arrived.set(0);
    }

    @Override
    public void inboundWireSize(long bytes) {
      if (arrived.addAndGet(bytes) > MAX_BYTES) {
        throw Status.RESOURCE_EXHAUSTED
            .withDescription("a message with no token may have at most " + MAX_BYTES + " bytes")
            .asRuntimeException();
      }
    }
  }
}
