package org.overrelax.mpi;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Pieces;
import org.overrelax.core.exchange.Pieces.Piece;
import org.overrelax.core.exchange.Tally;
import org.overrelax.mpi.Subtotal.Route;
import org.overrelax.mpi.binding.Buffers;
import org.overrelax.mpi.post.Letter;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Topic;

/**
 * Stands in for a parent of rank 0, and makes the cluster one part to the other solvers: it joins
 * the ranks' payloads for each, and passes each piece that comes back to the ranks that want it.
 */
record Gateway(Mailbox mail, Seating seating, Exchange solvers) implements RankExchange.Parent {
  @Override
  public Supplier<Tally> apply(Subtotal cluster) {
    Exchange.Round round = start(cluster);
    return () -> {
      Exchange.Arrivals arrivals = round.finish();
      for (Route route : cluster.imports()) {
        MemorySegment payload = Objects.requireNonNull(arrivals.payloads().get(route.solver()));
        mail.give(route.rank(), Topic.IMPORT, wantedBy(route.rank(), payload));
      }
      return arrivals.total();
    };
  }

  private Exchange.Round start(Subtotal cluster) {
    var letters = new ArrayList<Letter>();
    var outgoing = new HashMap<Integer, MemorySegment>();
    try {
      Map<Integer, List<MemorySegment>> bySolver = new HashMap<>();
      for (Route route : cluster.exports()) {
        letters.add(mail.receive(route.rank(), Topic.EXPORT));
        bySolver
            .computeIfAbsent(route.solver(), _ -> new ArrayList<>())
            .add(letters.getLast().body());
      }
      bySolver.forEach((solver, payloads) -> outgoing.put(solver, join(payloads)));
      var senders = new HashSet<Integer>();
      cluster.imports().forEach(route -> senders.add(route.solver()));
      // A crew's exchange copies the payloads before it returns.
      return solvers.start(outgoing, senders, cluster.tally());
    } finally {
      letters.forEach(Letter::close);
      outgoing.values().forEach(Buffers::free);
    }
  }

  private MemorySegment wantedBy(int rank, MemorySegment payload) {
    int part = seating.partOf(rank);
    List<Piece> wanted = new ArrayList<>(Pieces.split(payload));
    wanted.removeIf(piece -> !piece.isWantedBy(seating.slabs(), part));
    MemorySegment share = Buffers.allocate(wanted.stream().mapToLong(Piece::byteSize).sum());
    long at = 0;
    for (Piece piece : wanted) {
      at = piece.writeTo(share, at);
    }
    return share;
  }

  private static MemorySegment join(List<MemorySegment> segments) {
    long size = 0;
    for (MemorySegment segment : segments) {
      size += segment.byteSize();
    }
    MemorySegment joined = Buffers.allocate(size);
    long at = 0;
    for (MemorySegment segment : segments) {
      joined.asSlice(at).copyFrom(segment);
      at += segment.byteSize();
    }
    return joined;
  }
}
