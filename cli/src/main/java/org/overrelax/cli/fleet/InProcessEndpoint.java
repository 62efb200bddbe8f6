package org.overrelax.cli.fleet;

import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerCredentials;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import java.io.IOException;
import org.overrelax.server.Endpoint;

/** A coordinator's place within this process. It opens no port, and copies no message. */
public record InProcessEndpoint(String name) implements Endpoint {
  public InProcessEndpoint() {
    this(InProcessServerBuilder.generateName());
  }

  @Override
  public ServerBuilder<?> builder(ServerCredentials credentials) {
    return InProcessServerBuilder.forName(name);
  }

  @Override
  public HostAndPort start(Server server) throws IOException {
    server.start();
    return HostAndPort.fromParts("in-process", 0);
  }

  /**
   * With a pool of threads, or a solver's locks would be held while the coordinator's are taken.
   */
  public ManagedChannelBuilder<?> channel() {
    return InProcessChannelBuilder.forName(name).disableRetry();
  }
}
