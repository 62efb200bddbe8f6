package org.overrelax.core.exchange;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TallyTest {
  @Property(tries = 200, seed = "1")
  void combinesAlikeInAnyTreeAndThroughBytes(@ForAll long seed) {
    var random = new Random(seed);
    List<Tally> tallies = Stream.generate(() -> tally(random)).limit(9).toList();
    var left = new ArrayList<>(tallies);
    while (left.size() > 1) {
      Tally one = left.remove(random.nextInt(left.size()));
      Tally other = left.remove(random.nextInt(left.size()));
      left.add(Tally.fromBytes(one.combine(other).toBytes()));
    }
    Tally inOrder = tallies.stream().reduce(Tally::combine).orElseThrow();
    assertEquals(figures(inOrder), figures(left.getFirst()));
    assertEquals(
        tallies.stream().mapToDouble(Tally::residual).max().orElseThrow(), inOrder.residual());
  }

  private static Tally tally(Random random) {
    double[] maxima = {random.nextGaussian(), random.nextBoolean() ? 0.0 : -0.0};
    double term = Math.scalb(random.nextGaussian(), random.nextInt(100));
    return new Tally(random.nextDouble(), maxima, List.of(ExactSum.of(term)));
  }

  private static List<Double> figures(Tally tally) {
    return List.of(tally.residual(), tally.maximum(0), tally.maximum(1), tally.sum(0));
  }

  @Example
  void aResidualThatIsNaNReachesEveryone() {
    var broken = new Tally(Double.NaN, new double[0], List.of());
    assertEquals(Double.NaN, Tally.EMPTY.combine(broken).residual());
    assertEquals(Double.NaN, broken.combine(Tally.EMPTY).residual());
  }

  @Example
  void keepsItsOwnCopyOfASum() {
    ExactSum sum = ExactSum.of(1);
    Tally tally = Tally.ofSums(List.of(sum));
    sum.add(1);
    assertEquals(2, tally.combine(tally).sum(0));
    assertEquals(1, tally.sum(0));
  }

  @Example
  void refusesATallyOfAnotherRound() {
    assertThrows(IllegalArgumentException.class, () -> Tally.EMPTY.combine(Tally.ofMaxima(1)));
  }

  @Example
  void refusesBytesOfAnyOtherLength() {
    byte[] bytes = tally(new Random(1)).toBytes();
    for (int length = 0; length < bytes.length + 9; length++) {
      byte[] other = Arrays.copyOf(bytes, length);
      if (length != bytes.length) {
        assertThrows(IllegalArgumentException.class, () -> Tally.fromBytes(other));
      }
    }
  }
}
