package org.overrelax.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.overrelax.proto.v1.FleetView;

/** The page's files, which are in the jar, and the state that it polls. */
public final class StatusPage {
  private static final Pattern FILE = Pattern.compile("/([a-z]+\\.([a-z]+))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  private StatusPage() {}

  public static Response file(String path) throws IOException {
    var name = FILE.matcher(path.equals("/") ? "/index.html" : path);
    String type = name.matches() ? TYPES.get(name.group(2)) : null;
    if (type == null) {
      return Response.NOT_FOUND;
    }
    try (var in = StatusPage.class.getResourceAsStream(name.group(1))) {
      return in == null ? Response.NOT_FOUND : Response.of(type, in.readAllBytes());
    }
  }

  public static Response state(FleetView fleet) throws IOException {
    String json =
        JsonFormat.printer()
            .alwaysPrintFieldsWithNoPresence()
            .omittingInsignificantWhitespace()
            .print(fleet);
    return Response.of("application/json", json.getBytes(UTF_8));
  }
}
