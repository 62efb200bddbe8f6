package org.overrelax.proto;

import io.grpc.ManagedChannel;

/** Opens and closes the channels of a {@link Connection}. */
@FunctionalInterface
public interface Dialer {
  ManagedChannel dial(Token token);

  default void hangUp(ManagedChannel channel) {
    channel.shutdownNow();
  }
}
