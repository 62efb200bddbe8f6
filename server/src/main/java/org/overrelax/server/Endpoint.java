package org.overrelax.server;

import com.google.common.net.HostAndPort;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerCredentials;
import java.io.IOException;

/** Where a coordinator can be reached. */
public interface Endpoint {
  ServerBuilder<?> builder(ServerCredentials credentials) throws IOException;

  /** Starts a server that was built here, and returns the address for its tokens. */
  HostAndPort start(Server server) throws IOException;

  /** Runs a server's shutdown, at a moment that is safe for the transport. */
  default void stop(Runnable shutdown) {
    shutdown.run();
  }
}
