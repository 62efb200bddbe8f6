package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.Empty;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import java.util.ArrayList;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.overrelax.cli.fleet.InProcessEndpoint;
import org.overrelax.proto.Dialer;
import org.overrelax.proto.v1.OperatorServiceGrpc;

class InProcessEndpointTest {
  private static final int RESTARTS = 1500;
  private static final int HANG_UPS = 5000;
  private static final int CALLERS = 8;

  private final InProcessEndpoint endpoint = new InProcessEndpoint();
  private volatile boolean over;

  /** The server has no services, so a call that reaches it is refused. */
  @Test
  void aCallThatMeetsAShutdownEndsWithAStatus() throws Exception {
    ManagedChannel channel = endpoint.dialer().dial(null);
    var callers = new ArrayList<CompletableFuture<Void>>();
    for (int i = 0; i < CALLERS; i++) {
      callers.add(
          CompletableFuture.runAsync(
              () -> keepCalling(channel), Thread.ofPlatform().daemon()::start));
    }
    try {
      for (int i = 0; i < RESTARTS; i++) {
        Server server =
            endpoint.builder(InsecureServerCredentials.create()).directExecutor().build();
        endpoint.start(server);
        do {
          channel.resetConnectBackoff();
        } while (call(channel) != Code.UNIMPLEMENTED);
        endpoint.stop(server::shutdownNow);
        assertTrue(server.awaitTermination(Clients.PATIENCE.toSeconds(), TimeUnit.SECONDS));
      }
    } finally {
      over = true;
    }
    for (var caller : callers) {
      caller.get(Clients.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }
    channel.shutdownNow();
  }

  @Test
  void aHangUpThatMeetsACallBreaksNoChannel() throws Exception {
    var panics = new AtomicInteger();
    Logger log = Logger.getLogger("io.grpc.internal.ManagedChannelImpl");
    log.setFilter(record -> record.getThrown() == null || panics.incrementAndGet() > 0);
    Server server = endpoint.builder(InsecureServerCredentials.create()).directExecutor().build();
    endpoint.start(server);
    Dialer dialer = endpoint.dialer();
    var newest = new AtomicReference<>(dialer.dial(null));
    var caller =
        CompletableFuture.runAsync(
            () -> {
              while (!over) {
                call(newest.get());
              }
            },
            Thread.ofPlatform().daemon()::start);
    var random = new Random(1);
    for (int i = 0; i < HANG_UPS; i++) {
      LockSupport.parkNanos(random.nextInt(100_000));
      dialer.hangUp(newest.getAndSet(dialer.dial(null)));
    }
    over = true;
    caller.get(Clients.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    dialer.hangUp(newest.get());
    log.setFilter(null);
    assertEquals(0, panics.get());
    endpoint.stop(server::shutdownNow);
    assertTrue(server.awaitTermination(Clients.PATIENCE.toSeconds(), TimeUnit.SECONDS));
  }

  private void keepCalling(ManagedChannel channel) {
    while (!over) {
      Code code = call(channel);
      assertTrue(
          Set.of(Code.UNIMPLEMENTED, Code.UNAVAILABLE, Code.CANCELLED).contains(code), code::name);
    }
  }

  private static Code call(ManagedChannel channel) {
    var stub = OperatorServiceGrpc.newBlockingStub(channel);
    return assertThrows(StatusRuntimeException.class, () -> stub.survey(Empty.getDefaultInstance()))
        .getStatus()
        .getCode();
  }
}
