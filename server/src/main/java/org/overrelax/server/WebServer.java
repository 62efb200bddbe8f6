package org.overrelax.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.overrelax.proto.Role;

/** The coordinator's HTTP port. Beyond loopback it demands the operator's secret. */
public final class WebServer implements AutoCloseable {
  private final Coordinator coordinator;
  private final HttpServer server;

  public WebServer(Coordinator coordinator, HostAndPort listen) throws IOException {
    this.coordinator = coordinator;
    try {
      server = HttpServer.create(new InetSocketAddress(listen.getHost(), listen.getPort()), 0);
    } catch (IOException e) {
      throw new IOException("cannot listen on " + listen + ": " + e.getMessage(), e);
    }
    server.setExecutor(Thread::startVirtualThread);
    server.createContext("/metrics", this::metrics);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  private void metrics(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!isAllowed(exchange)) {
        exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
        exchange.sendResponseHeaders(401, -1);
        return;
      }
      byte[] body = coordinator.metrics().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private boolean isAllowed(HttpExchange exchange) {
    String header =
        Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "");
    return server.getAddress().getAddress().isLoopbackAddress()
        || coordinator.keys().roleOf(header).filter(Role.OPERATOR::equals).isPresent();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
