package org.overrelax.mpi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.overrelax.core.exchange.Alone;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.mpi.binding.Launch;
import org.overrelax.mpi.binding.Mpi;
import org.overrelax.mpi.post.Letter;
import org.overrelax.mpi.post.Mailbox;
import org.overrelax.mpi.post.Post;
import org.overrelax.mpi.post.Topic;

/** Exercises for the messaging, which {@link MessagingIT} runs under mpirun. */
final class Drills {
  private static final int[] SIZES = {0, 0, 0, 8, 3072, 3080, 70_000 * 8};

  private Drills() {}

  static void main(String[] drills) {
    Mpi mpi =
        Mpi.start(
            Launch.of(System.getenv()).orElseThrow(),
            Optional.ofNullable(System.getenv("SOR_MPI_LIBRARY")));
    var post = new Post(mpi, Duration.ofSeconds(100));
    long attempt = 0;
    for (String drill : drills) {
      switch (drill) {
        case "rounds" -> randomRounds(post.open(attempt++));
        case "huge" -> hugeLetter(post.open(attempt++));
        case "unread" -> unreadLetters(post.open(attempt++));
        default -> throw new IllegalArgumentException(drill);
      }
    }
    post.close();
    System.out.println("rank " + mpi.rank() + " passed with " + mpi.library());
  }

  /** Every rank draws the same traffic from one seed, and checks what reaches it. */
  private static void randomRounds(Mailbox mail) {
    int ranks = mail.size();
    var order = new ArrayList<>(List.of(0));
    IntStream.range(1, ranks).forEach(i -> order.add(ranks - i));
    var seating = new Seating(Slabs.equal(ranks, ranks), 0, order);
    var uplink =
        mail.rank() == 0
            ? new Gateway(mail, seating, new Alone(ranks))
            : RankExchange.toParent(mail);
    var random = new Random(11);
    try (var exchange = new RankExchange(mail, seating, Link.FREE, uplink)) {
      for (int round = 0; round < 40; round++) {
        randomRound(exchange, random, ranks);
      }
    }
  }

  private static void randomRound(RankExchange exchange, Random random, int parts) {
    try (var arena = Arena.ofShared()) {
      var outgoing = new HashMap<Integer, MemorySegment>();
      var expected = new HashMap<Integer, MemorySegment>();
      for (int from = 0; from < parts; from++) {
        for (int to = 0; to < parts; to++) {
          int size = SIZES[random.nextInt(SIZES.length)];
          long mark = random.nextLong();
          if (size > 0 && from != to && from == exchange.self()) {
            outgoing.put(to, marked(arena.allocate(size, 8), mark));
          } else if (size > 0 && from != to && to == exchange.self()) {
            expected.put(from, marked(arena.allocate(size, 8), mark));
          }
        }
      }
      int self = exchange.self();
      var tally = new Tally(self, new double[] {-self}, List.of(ExactSum.of(self)));
      var arrivals = exchange.start(outgoing, new HashSet<>(expected.keySet()), tally).finish();
      assertEquals(expected.keySet(), arrivals.payloads().keySet());
      expected.forEach(
          (from, bytes) -> assertEquals(-1, bytes.mismatch(arrivals.payloads().get(from))));
      assertEquals(parts - 1, arrivals.total().residual());
      assertEquals(0, arrivals.total().maximum(0));
      assertEquals(parts * (parts - 1) / 2.0, arrivals.total().sum(0));
    }
  }

  private static void hugeLetter(Mailbox mail) {
    long size = (1L << 31) + 4096;
    long stride = 1 << 20;
    if (mail.rank() == 0) {
      MemorySegment body = Arena.global().allocate(size, 8);
      for (long at = size - 8; at > 0; at -= stride) {
        body.set(JAVA_LONG, at, at);
      }
      mail.lend(1, Topic.PAYLOAD, body);
      mail.flush();
    } else if (mail.rank() == 1) {
      try (Letter letter = mail.receive(0, Topic.PAYLOAD)) {
        assertEquals(size, letter.body().byteSize());
        for (long at = size - 8; at > 0; at -= stride) {
          assertEquals(at, letter.body().get(JAVA_LONG, at));
        }
      }
    }
  }

  /** As an abandoned attempt leaves them: they must block no sender and reach no later attempt. */
  private static void unreadLetters(Mailbox mail) {
    for (int size : SIZES) {
      mail.announce(Topic.PAYLOAD, new byte[size]);
    }
    mail.flush();
  }

  private static MemorySegment marked(MemorySegment bytes, long mark) {
    for (long at = 0; at < bytes.byteSize(); at += 1024) {
      bytes.set(JAVA_LONG, at, mark + at);
    }
    bytes.set(JAVA_LONG, bytes.byteSize() - 8, mark);
    return bytes;
  }
}
