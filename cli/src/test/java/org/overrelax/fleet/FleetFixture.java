package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** A test with a state folder, which fails if the coordinator or a solver logs a fault. */
abstract class FleetFixture {
  private static final Logger LOG = Logger.getLogger("overrelax");
  private static final Logger GRPC = Logger.getLogger("io.grpc");

  final Queue<LogRecord> log = new ConcurrentLinkedQueue<>();
  @TempDir Path folder;

  private final Handler keeper =
      new Handler() {
        @Override
        public void publish(LogRecord record) {
          log.add(record);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @BeforeEach
  void keepTheLog() {
    GRPC.setLevel(Level.SEVERE);
    LOG.setLevel(Level.INFO);
    LOG.setUseParentHandlers(false);
    LOG.addHandler(keeper);
  }

  @AfterEach
  void checkTheLog() {
    LOG.removeHandler(keeper);
    LOG.setUseParentHandlers(true);
    assertNoFault();
  }

  static void assertRefused(Status expected, Executable call) {
    var refusal = assertThrows(StatusRuntimeException.class, call);
    assertEquals(expected.getCode(), refusal.getStatus().getCode(), refusal::toString);
  }

  void assertNoFault() {
    for (LogRecord record; (record = log.poll()) != null; ) {
      if (record.getThrown() != null) {
        throw new AssertionError(record.getMessage(), record.getThrown());
      }
    }
  }
}
