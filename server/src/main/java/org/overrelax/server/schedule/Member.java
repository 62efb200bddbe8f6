package org.overrelax.server.schedule;

import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.Hello;
import org.overrelax.proto.v1.Offer;
import org.overrelax.proto.v1.Orders;
import org.overrelax.proto.v1.Seconds;
import org.overrelax.server.relay.Line;

/** A solver, from its first hello until it leaves or is given up. */
final class Member {
  final String session;
  final String name;
  final String host;
  final Offer offer;
  final Set<String> groups = new TreeSet<>();
  final double joinedAt;

  /** When it last spoke or, if it has no line, when that broke. */
  double heardAt;

  @Nullable Line line;
  @Nullable Attempt attempt;
  Capacity capacity = Capacity.getDefaultInstance();
  Seconds seconds = Seconds.getDefaultInstance();
  boolean leaving;

  /** The job of its last attempt, if that job's end is on disk, and otherwise 0. */
  long endedJob;

  Member(Hello hello, String name, double now) {
    session = hello.getSession();
    this.name = name;
    host = Protocol.plain(hello.getHost(), Policy.MAX_NAME);
    offer = hello.getOffer();
    hello.getGroupsList().forEach(group -> groups.add(Protocol.plain(group, Policy.MAX_NAME)));
    joinedAt = now;
  }

  boolean isMeasured() {
    return capacity.getSpeed() > 0;
  }

  /** Takes up a place in an attempt, or none, and tells the solver. */
  void assign(@Nullable Attempt next) {
    attempt = next;
    if (line != null && next != null) {
      line.sit(next.relay, next.part(this));
    } else if (line != null) {
      line.stand();
    }
    brief();
  }

  void brief() {
    var orders = Orders.newBuilder().setName(name).addAllGroups(groups).setEndedJob(endedJob);
    if (attempt == null) {
      orders.setDismissed(leaving);
    } else {
      orders.setAssignment(attempt.assignment(this));
    }
    if (line != null) {
      line.send(orders.build());
    }
  }

  void credit(Seconds more) {
    seconds =
        Seconds.newBuilder()
            .setCompute(seconds.getCompute() + more.getCompute())
            .setCommunication(seconds.getCommunication() + more.getCommunication())
            .setIdle(seconds.getIdle() + more.getIdle())
            .build();
  }
}
