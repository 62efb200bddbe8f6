package org.overrelax.server.schedule;

import io.grpc.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Hello;

/** The solvers, in the order that they joined. */
final class Roster {
  private final Map<String, Member> bySession = new LinkedHashMap<>();

  List<Member> all() {
    return List.copyOf(bySession.values());
  }

  Optional<Member> withSession(String session) {
    return Optional.ofNullable(bySession.get(session));
  }

  Optional<Member> named(String name) {
    return bySession.values().stream().filter(member -> member.name.equals(name)).findAny();
  }

  Member require(String name) {
    return named(name)
        .orElseThrow(
            () -> Refusal.of(Status.NOT_FOUND, "no solver is named '%s'; see 'sor solvers'", name));
  }

  Member admit(Hello hello, double now) {
    if (hello.getProtocol() != Protocol.VERSION) {
      throw Refusal.of(
          Status.FAILED_PRECONDITION,
          "the coordinator speaks protocol %d and this solver %d; run one version on both",
          Protocol.VERSION,
          hello.getProtocol());
    }
    if (bySession.size() >= Policy.MAX_SOLVERS) {
      throw Refusal.of(
          Status.RESOURCE_EXHAUSTED,
          "the coordinator takes at most %d solvers",
          Policy.MAX_SOLVERS);
    }
    if (hello.getGroupsCount() > Policy.MAX_GROUPS
        || hello.getSession().isEmpty()
        || hello.getSerializedSize() > 64 * Policy.MAX_NAME) {
      throw Refusal.of(
          Status.INVALID_ARGUMENT,
          "a solver has a session, at most %d groups, and names of at most %d characters",
          Policy.MAX_GROUPS,
          Policy.MAX_NAME);
    }
    String wanted = Protocol.plain(hello.getName(), Policy.MAX_NAME);
    String name = wanted;
    for (int copy = 2; named(name).isPresent(); copy++) {
      name = wanted + "-" + copy;
    }
    var member = new Member(hello, name, now);
    bySession.put(member.session, member);
    return member;
  }

  void remove(Member member) {
    bySession.remove(member.session);
  }
}
