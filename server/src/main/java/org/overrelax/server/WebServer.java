package org.overrelax.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.overrelax.proto.Role;
import org.overrelax.server.web.Doorman;
import org.overrelax.server.web.Response;
import org.overrelax.server.web.StatusPage;
import org.overrelax.server.web.Thumbnail;

/** The coordinator's HTTP port, which is read-only. */
public final class WebServer implements AutoCloseable {
  private static final Pattern PICTURE = Pattern.compile("/jobs/(\\d{1,18})\\.png");

  static {
    // The JDK's server has no limits by default, and idle sockets would use up our open files.
    System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "200");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "120");
  }

  private final Coordinator coordinator;
  private final Doorman doorman;
  private final HttpServer server;

  public WebServer(Coordinator coordinator, HostAndPort listen) throws IOException {
    this.coordinator = coordinator;
    try {
      var address =
          new InetSocketAddress(InetAddress.getByName(listen.getHost()), listen.getPort());
      doorman =
          Doorman.of(
              address, coordinator.keys().file(Role.OPERATOR).resolveSibling("status.token"));
      server = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new IOException("cannot listen on " + listen + ": " + e.getMessage(), e);
    }
    server.setExecutor(Thread::startVirtualThread);
    server.createContext("/", this::answer);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Optional<Response> refusal = refusal(exchange);
      (refusal.isPresent() ? refusal.get() : get(exchange.getRequestURI().getPath()))
          .send(exchange);
    }
  }

  private Optional<Response> refusal(HttpExchange exchange) {
    if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      return Optional.of(Response.text(405, "This port is read-only.").with("Allow", "GET, HEAD"));
    }
    try {
      return doorman.refusal(exchange.getRequestHeaders());
    } catch (IllegalArgumentException e) {
      return Optional.of(Response.text(400, "A header of the request is malformed."));
    }
  }

  private Response get(String path) throws IOException {
    var picture = PICTURE.matcher(path);
    if (picture.matches()) {
      return Thumbnail.of(coordinator.folderOf(Long.parseLong(picture.group(1))));
    }
    return switch (path) {
      case "/metrics" ->
          Response.of(
              "text/plain; version=0.0.4; charset=utf-8", coordinator.metrics().getBytes(UTF_8));
      case "/status.json" -> StatusPage.state(coordinator.snapshot());
      default -> StatusPage.file(path);
    };
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
