package org.overrelax.server;

import com.google.common.net.HostAndPort;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerCredentials;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Protocol;
import org.overrelax.server.api.ConnectionLimit;
import org.overrelax.server.schedule.Policy;

/**
 * A TCP port with TLS.
 *
 * @param listen port 0 picks a free one
 * @param advertise the address for the tokens, if others do not know this machine by the first
 */
public record TlsEndpoint(HostAndPort listen, Optional<HostAndPort> advertise, int maxConnections)
    implements Endpoint {
  private static final int MAX_CALLS_PER_CONNECTION = 128;
  private static final int IDLE_SECONDS = 60;

  public TlsEndpoint(HostAndPort listen, Optional<HostAndPort> advertise) {
    this(listen, advertise, 2 * Policy.MAX_SOLVERS);
  }

  public static TlsEndpoint loopback() {
    return new TlsEndpoint(HostAndPort.fromParts("127.0.0.1", 0), Optional.empty());
  }

  @Override
  public ServerBuilder<?> builder(ServerCredentials credentials) {
    var address = new InetSocketAddress(listen.getHost(), listen.getPort());
    if (address.isUnresolved()) {
      throw new BadInputException("cannot listen on " + listen + ": the host is unknown");
    }
    return NettyServerBuilder.forAddress(address, credentials)
        .initialFlowControlWindow(Protocol.WINDOW_BYTES)
        .maxInboundMessageSize(Protocol.MAX_MESSAGE_BYTES)
        .maxConcurrentCallsPerConnection(MAX_CALLS_PER_CONNECTION)
        .maxConnectionIdle(IDLE_SECONDS, TimeUnit.SECONDS)
        .keepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS)
        .permitKeepAliveTime(Protocol.KEEPALIVE.toSeconds() / 2, TimeUnit.SECONDS)
        .addTransportFilter(new ConnectionLimit(maxConnections));
  }

  @Override
  public HostAndPort start(Server server) throws IOException {
    try {
      server.start();
    } catch (IOException e) {
      throw new IOException(
          "cannot listen on " + listen + ": " + Connection.reason(Status.fromThrowable(e)), e);
    }
    if (advertise.isPresent()) {
      return advertise.get().withDefaultPort(server.getPort());
    }
    boolean everywhere = InetAddress.getByName(listen.getHost()).isAnyLocalAddress();
    String host = everywhere ? InetAddress.getLocalHost().getHostName() : listen.getHost();
    return HostAndPort.fromParts(host, server.getPort());
  }
}
