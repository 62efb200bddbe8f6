package org.overrelax.fleet;

import com.google.common.io.MoreFiles;
import io.grpc.ClientInterceptor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.overrelax.cli.fleet.InProcessEndpoint;
import org.overrelax.proto.Connection;
import org.overrelax.proto.Role;
import org.overrelax.proto.Tls;
import org.overrelax.proto.Token;
import org.overrelax.server.Coordinator;
import org.overrelax.server.Endpoint;
import org.overrelax.server.TlsEndpoint;
import org.overrelax.server.schedule.Policy;

/** A whole fleet within the test's process. */
final class Testbed extends Clients {
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** Takes no checkpoint unasked, and no slow machine makes it give a solver up. */
  static final Policy PATIENT = new Policy(0.01, 100, 400, NEVER, NEVER, 3);

  /** Gives up at once a solver whose stream breaks, and takes a checkpoint now and then. */
  static final Policy BRISK = new Policy(0.01, 0.02, 400, 0.3, 1, 3);

  private final Endpoint endpoint;
  private final Policy policy;
  private final long spoolBytes;
  private Coordinator coordinator;

  Testbed(Path state, Endpoint endpoint, Policy policy, long spoolBytes) {
    super(state, endpoint instanceof InProcessEndpoint inner ? inner.dialer() : Tls::dial);
    this.endpoint = endpoint;
    this.policy = policy;
    this.spoolBytes = spoolBytes;
    start();
  }

  static Testbed inProcess(Path state, Policy policy) {
    return new Testbed(state, new InProcessEndpoint(), policy, 1 << 26);
  }

  static Testbed overTls(Path state) {
    return new Testbed(state, TlsEndpoint.loopback(), PATIENT, 1 << 26);
  }

  Coordinator coordinator() {
    return coordinator;
  }

  /** A connection within the process, whose every message passes the tap. */
  Connection connect(Role role, ClientInterceptor tap) {
    return new Connection(
        () -> Token.read(token(role)), ((InProcessEndpoint) endpoint).dialer(tap));
  }

  Path folderOf(long job) {
    return state.resolve("jobs/" + job);
  }

  List<String> filesOf(long job) throws IOException {
    return MoreFiles.listFiles(folderOf(job)).stream()
        .map(file -> file.getFileName().toString())
        .sorted()
        .toList();
  }

  /** Flips a bit in the middle of a file. */
  static void damage(Path file) throws IOException {
    try (var bytes = new RandomAccessFile(file.toFile(), "rw")) {
      bytes.seek(bytes.length() / 2);
      int flipped = bytes.read() ^ 1;
      bytes.seek(bytes.length() / 2);
      bytes.write(flipped);
    }
  }

  /** Keeps a file from being written until the returned obstacle, or the whole name, is deleted. */
  static Path obstruct(Path file) {
    try {
      return Files.createDirectories(file.resolve("in-the-way"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void restart() throws IOException {
    coordinator.close();
    start();
  }

  private void start() {
    try {
      coordinator = Coordinator.start(state, endpoint, policy, spoolBytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    try (var _ = coordinator) {
      super.close();
    }
  }
}
