package org.overrelax.mpi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.overrelax.core.exchange.Link;
import org.overrelax.mpi.binding.Affinity;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Topic;

/** What every rank finds out as it starts: where it runs, and its link to each of the others. */
final class RollCall {
  private static final int PINGS = 12;
  private static final int BULK_PINGS = 3;
  private static final int BULK_BYTES = 512 << 10;

  private RollCall() {}

  /** Every rank takes part. Rank 0 gets all the profiles, by rank, and the others none. */
  static List<RankProfile> take(Mailbox mail) {
    var self =
        new RankProfile(
            host(), Affinity.own(), Runtime.getRuntime().availableProcessors(), links(mail));
    if (mail.rank() > 0) {
      mail.send(0, Topic.REPORT, self.toBytes());
      return List.of();
    }
    var profiles = new ArrayList<>(List.of(self));
    while (profiles.size() < mail.size()) {
      profiles.add(RankProfile.fromBytes(mail.receive(profiles.size(), Topic.REPORT).open()));
    }
    return List.copyOf(profiles);
  }

  /** In step s a rank meets {@code rank ^ s}, so all pairs meet in about as many steps as ranks. */
  private static List<Link> links(Mailbox mail) {
    var links = new ArrayList<>(Collections.nCopies(mail.size(), Link.FREE));
    try (var arena = Arena.ofShared()) {
      MemorySegment bulk = arena.allocate(BULK_BYTES);
      for (int step = 1; step < 2 * mail.size(); step++) {
        int other = mail.rank() ^ step;
        if (other < mail.size()) {
          double latency = oneWay(mail, other, bulk.asSlice(0, 0), PINGS);
          links.set(other, new Link(latency, BULK_BYTES / oneWay(mail, other, bulk, BULK_PINGS)));
        }
      }
      mail.flush();
    }
    return links;
  }

  /** Half the best round trip. Each of the two ranks times it from its own sends. */
  private static double oneWay(Mailbox mail, int other, MemorySegment ball, int trips) {
    boolean servesFirst = mail.rank() < other;
    if (!servesFirst) {
      mail.receive(other, Topic.ECHO).close();
    }
    long best = Long.MAX_VALUE;
    for (int trip = 0; trip < trips; trip++) {
      long start = System.nanoTime();
      mail.lend(other, Topic.ECHO, ball);
      mail.receive(other, Topic.ECHO).close();
      best = Math.min(best, System.nanoTime() - start);
    }
    if (servesFirst) {
      mail.lend(other, Topic.ECHO, ball);
    }
    return (double) best / 2e9;
  }

  /** The kernel's name for the host, which needs no name server. */
  private static String host() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
