package org.overrelax.server.api;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.overrelax.proto.Role;
import org.overrelax.server.state.Keyring;

/** Lets a call through only with the token of an allowed role, before any message is read. */
public record Gatekeeper(Keyring keys, Set<Role> allowed) implements ServerInterceptor {
  private static final Context.Key<Role> ROLE = Context.key("role");

  /** Who is making the present call. */
  static Role caller() {
    return Objects.requireNonNull(ROLE.get());
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    Optional<Role> role = keys.roleOf(headers);
    if (role.isPresent() && allowed.contains(role.get())) {
      return Contexts.interceptCall(
          Context.current().withValue(ROLE, role.get()), call, headers, next);
    }
    call.close(
        role.isEmpty()
            ? Status.UNAUTHENTICATED.withDescription(
                "the coordinator does not know this token; copy the present one from its state folder")
            : Status.PERMISSION_DENIED.withDescription(
                "this needs %s, not %s"
                    .formatted(allowed.iterator().next().fileName(), role.get().fileName())),
        new Metadata());
    return new ServerCall.Listener<>() {};
  }
}
