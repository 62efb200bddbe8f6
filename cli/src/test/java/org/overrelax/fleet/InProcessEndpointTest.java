package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.Empty;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.overrelax.cli.fleet.InProcessEndpoint;
import org.overrelax.proto.v1.OperatorServiceGrpc;

class InProcessEndpointTest {
  private static final int RESTARTS = 1500;
  private static final int CALLERS = 8;

  private final InProcessEndpoint endpoint = new InProcessEndpoint();
  private volatile boolean over;

  /** The server has no services, so a call that reaches it is refused. */
  @Test
  void aCallThatMeetsAShutdownEndsWithAStatus() throws Exception {
    ManagedChannel channel = endpoint.channel().build();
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
