package org.overrelax.fleet;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.ForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.overrelax.proto.v1.Chunk;
import org.overrelax.proto.v1.FromSolver;
import org.overrelax.proto.v1.Piece;
import org.overrelax.proto.v1.ToSolver;
import org.overrelax.server.schedule.Policy;

/** One client's link to the coordinator, which does to each message what it is told. */
final class FaultyLink implements ClientInterceptor {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

  private final Policy policy;
  private final Random random;
  private final Function<Message, Fault> faults;
  private final List<Message> sent = Collections.synchronizedList(new ArrayList<>());
  private final List<Message> received = Collections.synchronizedList(new ArrayList<>());
  private volatile long frozenUntil = System.nanoTime();
  private volatile long downUntil = System.nanoTime();

  FaultyLink(Policy policy, Random random, Function<Message, Fault> faults) {
    this.policy = policy;
    this.random = random;
    this.faults = faults;
  }

  static boolean isOfARound(Message message) {
    return (message instanceof FromSolver up && up.hasTurn())
        || (message instanceof ToSolver down && !down.hasOrders());
  }

  /** The message with one bit of its file flipped, or the same if it carries none. */
  static Message corrupt(Message message) {
    return switch (message) {
      case Chunk chunk -> chunk.toBuilder().setData(flip(chunk.getData())).build();
      case Piece part -> part.toBuilder().setData(flip(part.getData())).build();
      case ToSolver down when down.hasPiece() ->
          down.toBuilder().setPiece((Piece) corrupt(down.getPiece())).build();
      case FromSolver up when up.getTurn().getPiecesCount() > 0 ->
          up.toBuilder()
              .setTurn(
                  up.getTurn().toBuilder().setPieces(0, (Piece) corrupt(up.getTurn().getPieces(0))))
              .build();
      default -> message;
    };
  }

  private static ByteString flip(ByteString data) {
    byte[] bytes = data.toByteArray();
    bytes[bytes.length / 2] ^= 4;
    return ByteString.copyFrom(bytes);
  }

  /** What comes out at the far end. If that is nothing, the call is lost. */
  private List<Message> carry(Message message, List<Message> earlier) {
    Fault fault = faults.apply(message);
    switch (fault) {
      case DELAY -> frozenUntil = within(policy.grace());
      case FREEZE -> frozenUntil = within(3 * policy.silence());
      case OUTAGE -> downUntil = within(3 * policy.grace());
      default -> {}
    }
    Uninterruptibles.sleepUninterruptibly(frozenUntil - System.nanoTime(), TimeUnit.NANOSECONDS);
    if (isOfARound(message)) {
      earlier.add(message);
    }
    if (fault == Fault.CUT || fault == Fault.OUTAGE || System.nanoTime() - downUntil < 0) {
      return List.of();
    }
    return switch (fault) {
      case REPEAT -> List.of(message, message);
      case REPLAY -> List.of(earlier.get(random.nextInt(earlier.size())), message);
      case CORRUPT -> List.of(corrupt(message));
      default -> List.of(message);
    };
  }

  private long within(double seconds) {
    return System.nanoTime() + (long) (1e9 * random.nextDouble(seconds));
  }

  @Override
  public <Q, A> ClientCall<Q, A> interceptCall(
      MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    return new Call<>(next.newCall(method, options));
  }

  /** Sends from a thread of its own, since a sender must never block. */
  @SuppressWarnings("unchecked") // A message is only ever swapped for one of its own type.
  private final class Call<Q, A> extends ForwardingClientCall.SimpleForwardingClientCall<Q, A> {
    private final Executor inOrder = MoreExecutors.newSequentialExecutor(THREADS);
    private volatile boolean lost;

    Call(ClientCall<Q, A> call) {
      super(call);
    }

    @Override
    public void start(Listener<A> listener, Metadata headers) {
      super.start(
          new ForwardingClientCallListener.SimpleForwardingClientCallListener<>(listener) {
            @Override
            public void onMessage(A message) {
              pass((Message) message, received, arrived -> listener.onMessage((A) arrived));
            }

            @Override
            public void onClose(Status status, Metadata trailers) {
              listener.onClose(lost ? Status.UNAVAILABLE : status, trailers);
            }
          },
          headers);
    }

    private void pass(Message message, List<Message> earlier, Consumer<Message> farEnd) {
      if (!lost) {
        List<Message> arrivals = carry(message, earlier);
        arrivals.forEach(farEnd);
        if (arrivals.isEmpty()) {
          cancel("the link is cut", null);
        }
      }
    }

    @Override
    public void sendMessage(Q message) {
      inOrder.execute(
          () -> pass((Message) message, sent, arrived -> super.sendMessage((Q) arrived)));
    }

    @Override
    public void halfClose() {
      inOrder.execute(() -> {
        if (!lost) {
          super.halfClose();
        }
      });
    }

    @Override
    public void cancel(String why, Throwable cause) {
      lost = true;
      inOrder.execute(() -> super.cancel(why, cause));
    }
  }
}
