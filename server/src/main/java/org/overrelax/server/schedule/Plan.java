package org.overrelax.server.schedule;

import java.util.Comparator;
import java.util.List;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.proto.v1.LinkCost;
import org.overrelax.proto.v1.Share;

/** What can be done for a job with the solvers at hand. */
sealed interface Plan {
  /** Nothing yet. */
  record Wait(String why) implements Plan {}

  /**
   * A slab for each member, none of them empty.
   *
   * @param pinned those whose slab is their own offer
   */
  record Deal(List<Member> members, Slabs slabs, List<Member> pinned, List<Share> leftOut)
      implements Plan {
    /** A round waits for the farthest solver, and a file goes up one link and down another. */
    LinkCost link() {
      List<LinkCost> slowestFirst =
          members.stream()
              .map(member -> member.capacity.getLink())
              .sorted(Comparator.comparingDouble(LinkCost::getBandwidth))
              .toList();
      double perByte = slowestFirst.stream().limit(2).mapToDouble(l -> 1 / l.getBandwidth()).sum();
      return LinkCost.newBuilder()
          .setLatency(slowestFirst.stream().mapToDouble(LinkCost::getLatency).max().orElseThrow())
          .setBandwidth(1 / perByte)
          .build();
    }
  }
}
