package org.overrelax.cli.fleet;

import com.google.common.net.HostAndPort;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientStreamTracer;
import io.grpc.ClientStreamTracer.StreamInfo;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerCredentials;
import io.grpc.Status;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.StampedLock;
import org.overrelax.proto.Dialer;
import org.overrelax.proto.Token;
import org.overrelax.server.Endpoint;

/** A coordinator's place within this process. It opens no port, and copies no message. */
public final class InProcessEndpoint implements Endpoint {
  private final String name = InProcessServerBuilder.generateName();

  /**
   * gRPC's in-process transport makes a stream in one step and starts it in another. A shutdown
   * between them misses the stream, which then throws, never closes, or keeps the server from
   * ending. So each call holds the read lock until its stream has started, and a shutdown the write
   * lock. It is a stamped lock as another thread may release it.
   */
  private final StampedLock starting = new StampedLock();

  @Override
  public ServerBuilder<?> builder(ServerCredentials credentials) {
    return InProcessServerBuilder.forName(name);
  }

  @Override
  public HostAndPort start(Server server) throws IOException {
    server.start();
    return HostAndPort.fromParts("in-process", 0);
  }

  @Override
  public void stop(Runnable shutdown) {
    long stamp = starting.writeLock();
    try {
      shutdown.run();
    } finally {
      starting.unlockWrite(stamp);
    }
  }

  /** Every call passes the taps. */
  public Dialer dialer(ClientInterceptor... taps) {
    return new Dialer() {
      // With a pool of threads, or a solver's locks would be held while the coordinator's are
      // taken.
      @Override
      public ManagedChannel dial(Token token) {
        return InProcessChannelBuilder.forName(name)
            .disableRetry()
            .intercept(new Gate())
            .intercept(taps)
            .build();
      }

      // Callers cancel their own streams. A forceful shutdown could cancel one in the middle of its
      // start, which throws and keeps the server from ever ending.
      @Override
      public void hangUp(ManagedChannel channel) {
        channel.shutdown();
      }
    };
  }

  private final class Gate implements ClientInterceptor {
    @Override
    public <Q, A> ClientCall<Q, A> interceptCall(
        MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
      var hold = new Hold();
      return new SimpleForwardingClientCall<>(
          next.newCall(method, options.withStreamTracerFactory(hold))) {
        @Override
        public void start(Listener<A> listener, Metadata headers) {
          hold.take();
          super.start(hold.releasedOnClose(listener), headers);
        }
      };
    }
  }

  /** One call's read lock, which it keeps until its headers go out or it fails. */
  private final class Hold extends ClientStreamTracer.Factory {
    private final AtomicLong stamp = new AtomicLong();

    void take() {
      stamp.set(starting.readLock());
    }

    private void release() {
      long held = stamp.getAndSet(0);
      if (held != 0) {
        starting.unlockRead(held);
      }
    }

    @Override
    public ClientStreamTracer newClientStreamTracer(StreamInfo info, Metadata headers) {
      return new ClientStreamTracer() {
        @Override
        public void outboundHeaders() {
          release();
        }
      };
    }

    <A> ClientCall.Listener<A> releasedOnClose(ClientCall.Listener<A> listener) {
      return new SimpleForwardingClientCallListener<>(listener) {
        @Override
        public void onClose(Status status, Metadata trailers) {
          release();
          super.onClose(status, trailers);
        }
      };
    }
  }
}
