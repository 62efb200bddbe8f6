package org.overrelax.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Joiner;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.overrelax.cli.Sor;

/** Real processes in one folder, all ended on closing. */
public final class Processes implements AutoCloseable {
  /** Only a hang takes this long, however loaded the machine. */
  private static final Duration PATIENCE = Duration.ofSeconds(150);

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private final List<Running> started = new ArrayList<>();

  public Processes(Path folder) {
    this.folder = folder;
  }

  /** The command that runs {@code sor} from the classes under test. */
  public static List<String> sor() {
    return java(Sor.class);
  }

  public static List<String> java(Class<?> main) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--add-modules=jdk.incubator.vector",
        "--enable-native-access=ALL-UNNAMED",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1", // Small problems are solved before a second compiler would pay.
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-BytecodeVerificationRemote", // It takes a fifth of a short process's time.
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
  }

  public static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }

  public static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public static void await(BooleanSupplier condition, Supplier<String> otherwise) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), otherwise);
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
    }
  }

  /** Sets a variable for the processes started from now on. */
  public void export(String name, Object value) {
    environment.put(name, value.toString());
  }

  /** Starts a command, whose words may come in lists. */
  public Running start(Object... words) throws IOException {
    List<String> command = flatten(List.of(words)).toList();
    Path out = Files.createTempFile(folder, "process", ".out");
    Path err = Files.createTempFile(folder, "process", ".err");
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    builder.redirectInput(new File("/dev/null"));
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    started.add(new Running(process, out, err));
    return started.getLast();
  }

  private static Stream<String> flatten(Object word) {
    return word instanceof List<?> list
        ? list.stream().flatMap(Processes::flatten)
        : Stream.of(word.toString());
  }

  /** Runs a command that must succeed. */
  public Running run(Object... words) throws IOException {
    return start(words).expect(0);
  }

  /** All that the processes have said. */
  public String transcript() {
    return Joiner.on("\n").join(started);
  }

  @Override
  public void close() {
    for (Running running : started) {
      Process process = running.process();
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }

  /** A process, and the files that hold its output. */
  public record Running(Process process, Path outFile, Path errFile) {
    public int status() {
      await(() -> !process.isAlive(), () -> "still running:\n" + this);
      return process.exitValue();
    }

    public Running expect(int status) {
      assertEquals(status, status(), this::toString);
      return this;
    }

    public void signal(String name) {
      try {
        assertEquals(
            0,
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .onExit()
                .join()
                .exitValue());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    public String out() {
      return read(outFile);
    }

    public String err() {
      return read(errFile);
    }

    public JsonObject json() {
      return JsonParser.parseString(out()).getAsJsonObject();
    }

    public String hash() {
      return json().get("sha256").getAsString();
    }

    /** The JVM that an MPI launcher has started as this rank. */
    public ProcessHandle rank(int rank) {
      var mark = Pattern.compile("(PMI|OMPI_COMM_WORLD)_RANK=" + rank + "\0");
      return process
          .descendants()
          .filter(p -> mark.matcher(read(Path.of("/proc/" + p.pid(), "environ"))).find())
          .findFirst()
          .orElseThrow();
    }

    public void awaitOutput(String text) {
      await(() -> toString().contains(text) || !process.isAlive(), this::toString);
      assertTrue(toString().contains(text), this::toString);
    }

    @Override
    public String toString() {
      return out() + err();
    }

    private static String read(Path file) {
      try {
        return new String(Files.readAllBytes(file), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
