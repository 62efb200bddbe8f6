package org.overrelax.rig;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Headless Chromium, driven by WebDriver. It ends with the test's other processes. */
public final class Browser {
  private final HttpClient http = HttpClient.newHttpClient();
  private final String session;

  public Browser(Processes processes, Path folder) throws IOException {
    int port = Processes.freePort();
    processes.export("TMPDIR", folder); // Chromium leaves its sockets there.
    processes
        .start(Installed.program("chromedriver", "chromium-driver"), "--port=" + port)
        .awaitOutput("started successfully");
    var flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1280,1300",
                "--user-data-dir=" + Files.createTempDirectory(folder, "chromium")));
    if (Processes.isRoot()) {
      flags.add("--no-sandbox"); // Chromium refuses to run as root with it.
    }
    var wishes = Map.of("alwaysMatch", Map.of("goog:chromeOptions", Map.of("args", flags)));
    String sessions = "http://127.0.0.1:" + port + "/session";
    JsonElement opened = post(sessions, Map.of("capabilities", wishes));
    session = sessions + "/" + opened.getAsJsonObject().get("sessionId").getAsString();
  }

  public void open(String address) {
    post(session + "/url", Map.of("url", address));
  }

  public String evaluate(String expression) {
    var script = Map.of("script", "return String(" + expression + ")", "args", List.of());
    return post(session + "/execute/sync", script).getAsString();
  }

  /** Waits until a JavaScript expression is true. */
  public void await(String condition) {
    Processes.await(
        () -> evaluate("!!(" + condition + ")").equals("true"),
        () -> "never " + condition + ", but:\n" + evaluate("document.body.innerText"));
  }

  public void prefer(String colourScheme) {
    var scheme = Map.of("name", "prefers-color-scheme", "value", colourScheme);
    devTools("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
  }

  public void screenshot(Path file) throws IOException {
    int height = Integer.parseInt(evaluate("document.body.offsetHeight"));
    var page = Map.of("x", 0, "y", 0, "width", 1280, "height", height, "scale", 1);
    JsonElement shot =
        devTools("Page.captureScreenshot", Map.of("clip", page, "captureBeyondViewport", true));
    Files.write(file, Base64.getDecoder().decode(shot.getAsJsonObject().get("data").getAsString()));
  }

  /** The errors on the console, such as a failed script, a missing file or a refused one. */
  public List<String> errors() {
    return post(session + "/se/log", Map.of("type", "browser")).getAsJsonArray().asList().stream()
        .map(entry -> entry.getAsJsonObject().get("message").getAsString())
        .toList();
  }

  private JsonElement devTools(String command, Map<String, ?> parameters) {
    return post(session + "/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonElement post(String address, Object body) {
    var request =
        HttpRequest.newBuilder(URI.create(address))
            .version(HttpClient.Version.HTTP_1_1)
            .POST(BodyPublishers.ofString(new Gson().toJson(body)));
    var response = http.sendAsync(request.build(), BodyHandlers.ofString()).join();
    assertEquals(200, response.statusCode(), response.body());
    return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
  }
}
