package org.overrelax.server.api;

import io.grpc.Attributes;
import io.grpc.ServerTransportFilter;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Drops connections past a limit. gRPC has no setting for this, but drops one whose filter throws.
 */
public final class ConnectionLimit extends ServerTransportFilter {
  private static final Attributes.Key<Boolean> COUNTED = Attributes.Key.create("counted");

  private final Semaphore room;

  public ConnectionLimit(int most) {
    room = new Semaphore(most);
  }

  @Override
  public Attributes transportReady(Attributes attributes) {
    if (!room.tryAcquire()) {
      throw new IllegalStateException("too many connections");
    }
    return attributes.toBuilder().set(COUNTED, true).build();
  }

  @Override
  public void transportTerminated(@Nullable Attributes attributes) {
    if (attributes != null && attributes.get(COUNTED) != null) {
      room.release();
    }
  }
}
