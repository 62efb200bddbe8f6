package org.overrelax.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** An answer to an HTTP request. */
public record Response(int status, Map<String, String> headers, ByteSource body) {
  static final Response NOT_FOUND = text(404, "There is nothing here.");

  /** The page may load nothing from elsewhere, and may run no script but its own files. */
  private static final Map<String, String> SAFEGUARDS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Cache-Control",
          "no-store");

  public static Response of(String type, byte[] body) {
    return new Response(200, Map.of("Content-Type", type), ByteSource.wrap(body));
  }

  public static Response text(int status, String message) {
    return new Response(
        status,
        Map.of("Content-Type", "text/plain; charset=utf-8"),
        ByteSource.wrap((message + "\n").getBytes(UTF_8)));
  }

  public Response with(String header, String value) {
    var more = new HashMap<>(headers);
    more.put(header, value);
    return new Response(status, more, body);
  }

  public void send(HttpExchange exchange) throws IOException {
    SAFEGUARDS.forEach(exchange.getResponseHeaders()::set);
    headers.forEach(exchange.getResponseHeaders()::set);
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.size());
      body.copyTo(exchange.getResponseBody());
    }
  }
}
