package org.overrelax.proto;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A way to the coordinator that outlasts its restarts. After any failure it reads the token again,
 * so it follows a new address or secret too.
 */
public final class Connection implements AutoCloseable {
  /** What gRPC itself gives for a broken connection or a dying server, and our damaged chunk. */
  private static final Set<Code> PASSING =
      Set.of(
          Code.UNAVAILABLE,
          Code.CANCELLED,
          Code.INTERNAL,
          Code.UNKNOWN,
          Code.DEADLINE_EXCEEDED,
          Code.DATA_LOSS);

  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  private final Supplier<Token> tokens;
  private final Dialer dialer;

  @GuardedBy("this")
  private @Nullable Dialled dialled;

  @GuardedBy("this")
  private boolean closed;

  private record Dialled(Token token, ManagedChannel plain, Channel authorized) {}

  public Connection(Supplier<Token> tokens, Dialer dialer) {
    this.tokens = tokens;
    this.dialer = dialer;
  }

  /**
   * Makes a call that may safely be repeated, until it succeeds, is refused, or its gRPC context is
   * cancelled.
   *
   * @param patience how long to go on while the coordinator cannot be reached
   */
  @CanIgnoreReturnValue
  public <T> T call(Duration patience, Function<Channel, T> call) {
    long start = System.nanoTime();
    while (true) {
      Dialled used = null;
      try {
        used = dialled();
        return call.apply(used.authorized());
      } catch (StatusRuntimeException e) {
        Duration waited = Duration.ofNanos(System.nanoTime() - start);
        if (Context.current().isCancelled()) {
          throw e;
        }
        recover(used, e.getStatus());
        if (waited.compareTo(patience) >= 0) {
          throw unreachable(used, e.getStatus());
        }
        // In step with the outage, so that a short one is over soon after it ends.
        long pause =
            Math.clamp(waited.toNanos() / 10, SHORTEST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos());
        Uninterruptibles.sleepUninterruptibly(pause, TimeUnit.NANOSECONDS);
      }
    }
  }

  private synchronized Dialled dialled() {
    if (closed) {
      throw Status.ABORTED.withDescription("the connection is closed").asRuntimeException();
    }
    if (dialled == null) {
      Token token = tokens.get();
      var headers = new Metadata();
      headers.put(Protocol.AUTHORIZATION, token.bearer());
      ManagedChannel plain = dialer.dial(token);
      var authorizer = MetadataUtils.newAttachHeadersInterceptor(headers);
      dialled = new Dialled(token, plain, ClientInterceptors.intercept(plain, authorizer));
    }
    return dialled;
  }

  /** Prepares for another try, or throws if none can succeed. */
  private void recover(@Nullable Dialled used, Status failure) {
    boolean impostor =
        failure.getCause() != null
            && Throwables.getCausalChain(failure.getCause()).stream()
                .anyMatch(CertificateException.class::isInstance);
    boolean passing = PASSING.contains(failure.getCode()) && !impostor;
    boolean distrust = impostor || failure.getCode() == Code.UNAUTHENTICATED;
    if (used != null && (passing || distrust) && isOutdated(used.token())) {
      hangUp(used);
    } else if (used != null && impostor) {
      throw Status.UNAUTHENTICATED
          .withDescription(
              "the server at %s is not the coordinator that wrote this token; copy the token afresh"
                  .formatted(used.token().address()))
          .asRuntimeException();
    } else if (!passing) {
      throw failure.asRuntimeException();
    } else if (used != null) {
      used.plain().resetConnectBackoff(); // gRPC's own grows to two minutes.
    }
  }

  private boolean isOutdated(Token token) {
    try {
      return !tokens.get().equals(token);
    } catch (StatusRuntimeException e) {
      return false; // The file is being replaced, or was only lent for the start.
    }
  }

  private void hangUp(Dialled used) {
    synchronized (this) {
      if (used.equals(dialled)) {
        dialled = null;
      }
    }
    dialer.hangUp(used.plain());
  }

  /** Why a call failed, in the words closest to the cause. */
  public static String reason(Status failure) {
    Throwable cause = failure.getCause();
    String words =
        cause == null ? failure.getDescription() : Throwables.getRootCause(cause).getMessage();
    // Netty puts the system call and its error number before the words.
    return Objects.requireNonNullElse(words, "the connection was closed")
        .replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
  }

  private static StatusRuntimeException unreachable(@Nullable Dialled used, Status last) {
    String where = used == null ? "" : " at " + used.token().address();
    return Status.UNAVAILABLE
        .withDescription("no answer from the coordinator" + where + ": " + reason(last))
        .asRuntimeException();
  }

  @Override
  public void close() {
    Dialled last;
    synchronized (this) {
      closed = true;
      last = dialled;
    }
    if (last != null) {
      hangUp(last);
    }
  }
}
