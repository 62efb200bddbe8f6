package org.overrelax.server;

import com.google.common.io.Closer;
import com.google.common.net.HostAndPort;
import io.grpc.BindableService;
import io.grpc.Codec;
import io.grpc.DecompressorRegistry;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerCall;
import io.grpc.ServerCallExecutorSupplier;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.overrelax.proto.Role;
import org.overrelax.proto.Token;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.SolverServiceGrpc;
import org.overrelax.server.api.AnonymousLimit;
import org.overrelax.server.api.Gatekeeper;
import org.overrelax.server.api.OperatorApi;
import org.overrelax.server.api.SolverApi;
import org.overrelax.server.api.StorageApi;
import org.overrelax.server.relay.OverlapSpool;
import org.overrelax.server.schedule.EventLoop;
import org.overrelax.server.schedule.Policy;
import org.overrelax.server.schedule.Scheduler;
import org.overrelax.server.state.Identity;
import org.overrelax.server.state.JobFolder;
import org.overrelax.server.state.Keyring;
import org.overrelax.server.state.StateFolder;

/** A running coordinator. Closing it writes nothing, so it is no different from a kill. */
public final class Coordinator implements AutoCloseable {
  private static final Duration LAST_REPLIES = Duration.ofSeconds(1);

  private final Closer parts;
  private final PrometheusMeterRegistry meters =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final FleetGauges gauges = new FleetGauges(meters);
  private final EventLoop loop = new EventLoop();
  private final CountDownLatch halted = new CountDownLatch(1);
  private final Endpoint endpoint;
  private final StateFolder state;
  private final Keyring keys;
  private final Scheduler scheduler;
  private final Server server;

  /** Starts with the default policy, and a quarter of the heap for overlap files. */
  public static Coordinator start(Path folder, Endpoint endpoint) throws IOException {
    return start(folder, endpoint, Policy.DEFAULT, Runtime.getRuntime().maxMemory() / 4);
  }

  /** Returns once the coordinator listens and its tokens are written. */
  public static Coordinator start(Path folder, Endpoint endpoint, Policy policy, long spoolBytes)
      throws IOException {
    var parts = Closer.create();
    try {
      return new Coordinator(folder, endpoint, policy, spoolBytes, parts);
    } catch (IOException | RuntimeException e) {
      parts.close();
      throw e;
    }
  }

  private Coordinator(Path folder, Endpoint endpoint, Policy policy, long spoolBytes, Closer parts)
      throws IOException {
    this.parts = parts;
    this.endpoint = endpoint;
    state = StateFolder.open(folder);
    parts.register(state::close);
    var identity = Identity.of(state);
    keys = new Keyring(state, identity);
    var spool = new OverlapSpool(state.spool(), spoolBytes, meters);
    ExecutorService calls = Executors.newVirtualThreadPerTaskExecutor();
    scheduler = new Scheduler(state, policy, spool, meters, loop::post, calls);
    parts.register(scheduler::stop);
    parts.register(calls::close);
    parts.register(calls::shutdownNow);
    parts.register(loop::close);

    ServerBuilder<?> builder = endpoint.builder(identity.credentials());
    server =
        builder
            .directExecutor()
            .addStreamTracerFactory(new AnonymousLimit(keys))
            // No client compresses, and a compressed message could slip past that limit.
            .decompressorRegistry(
                DecompressorRegistry.emptyInstance().with(Codec.Identity.NONE, false))
            .callExecutor(new OffTheNetworkThreads(calls))
            .addService(guarded(new SolverApi(loop, scheduler, spool), Role.SOLVER))
            .addService(guarded(new StorageApi(loop, scheduler), Role.values()))
            .addService(
                guarded(
                    new OperatorApi(loop, scheduler, state, keys, halted::countDown),
                    Role.OPERATOR))
            .addService(new HealthStatusManager().getHealthService())
            .addService(ProtoReflectionServiceV1.newInstance())
            .build();
    parts.register(this::stopServing);
    keys.publish(endpoint.start(server));
    loop.every(policy.tick(), scheduler::tick);
  }

  /** Rounds are relayed by the threads that read them. Any other call may wait for the disk. */
  private record OffTheNetworkThreads(Executor calls) implements ServerCallExecutorSupplier {
    @Override
    public <Q, A> @Nullable Executor getExecutor(ServerCall<Q, A> call, Metadata headers) {
      String service = call.getMethodDescriptor().getServiceName();
      return SolverServiceGrpc.SERVICE_NAME.equals(service) ? null : this::execute;
    }

    /** A call from within the process can outlast the server, and is then told that it stops. */
    private void execute(Runnable step) {
      try {
        calls.execute(step);
      } catch (RejectedExecutionException stopped) {
        step.run();
      }
    }
  }

  private ServerServiceDefinition guarded(BindableService service, Role... allowed) {
    return ServerInterceptors.intercept(service, new Gatekeeper(keys, Set.of(allowed)));
  }

  public HostAndPort address() {
    return token(Role.SOLVER).address();
  }

  public Token token(Role role) {
    return keys.token(role);
  }

  public Keyring keys() {
    return keys;
  }

  JobFolder folderOf(long job) {
    return state.job(job);
  }

  /** The solvers, their links, the queue and each running job's rounds, at one instant. */
  public FleetView snapshot() throws IOException {
    return loop.call(() -> scheduler.views().fleet());
  }

  /** The metrics, in Prometheus's text format. */
  public synchronized String metrics() throws IOException {
    gauges.update(snapshot());
    return meters.scrape();
  }

  /** Returns once an operator has halted the fleet, and been told so. */
  public void awaitHalt() throws InterruptedException {
    halted.await();
    endpoint.stop(server::shutdown);
    server.awaitTermination(LAST_REPLIES.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void stopServing() throws InterruptedIOException {
    try {
      endpoint.stop(server::shutdownNow);
      server.awaitTermination();
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  @Override
  public void close() throws IOException {
    parts.close();
  }
}
