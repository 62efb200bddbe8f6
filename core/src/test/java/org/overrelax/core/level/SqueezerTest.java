package org.overrelax.core.level;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.Pieces.Piece;

class SqueezerTest {
  @Test
  void piecesOfAnyLengthAndDensityArriveAsTheyLeft() {
    var random = new Random(3);
    try (var sender = new Squeezer();
        var receiver = new Squeezer()) {
      for (int round = 0; round < 200; round++) {
        List<Piece> whole = Stream.generate(() -> piece(random)).limit(3).toList();
        var sent = new ArrayList<>(whole);
        sender.squeeze(sent);
        for (int i = 0; i < whole.size(); i++) {
          Piece received = receiver.expand(sent.get(i));
          assertEquals(whole.get(i).channel(), received.channel());
          assertEquals(-1, whole.get(i).body().mismatch(received.body()));
        }
      }
    }
  }

  @Test
  void aZeroTakesOneBit() {
    var pieces = new ArrayList<Piece>();
    pieces.add(new Piece(0, 0, 0, 0, MemorySegment.ofArray(new double[6400])));
    try (var squeezer = new Squeezer()) {
      squeezer.squeeze(pieces);
      assertEquals(8 + 800, pieces.getFirst().body().byteSize());
    }
  }

  /** Its words include the one that spells minus zero, and its last may be cut short. */
  private static Piece piece(Random random) {
    double density = random.nextInt(5) / 4.0;
    long[] words =
        LongStream.generate(
                () -> random.nextDouble() < density ? random.nextLong() << random.nextInt(64) : 0)
            .limit(1 + random.nextInt(200))
            .toArray();
    var body = MemorySegment.ofArray(words).asSlice(0, 8L * words.length - 4L * random.nextInt(3));
    return new Piece(0, 0, random.nextInt(3), 0, body);
  }
}
