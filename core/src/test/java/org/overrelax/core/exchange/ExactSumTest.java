package org.overrelax.core.exchange;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ExactSumTest {
  @Property(tries = 1000, seed = "1")
  void isTheTrueSumRoundedOnceInAnyOrderAndGrouping(@ForAll long seed) {
    var random = new Random(seed);
    List<Double> terms = terms(random);
    BigDecimal truth = terms.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    var groups = List.of(new ExactSum(), new ExactSum(), new ExactSum());
    terms.forEach(term -> groups.get(random.nextInt(3)).add(term));
    var total = new ExactSum();
    groups.forEach(group -> total.add(sent(group)));
    assertEquals(truth.doubleValue(), total.value());
  }

  /** Terms that cancel, and powers of two that make ties, from subnormal to huge. */
  private static List<Double> terms(Random random) {
    int centre = random.nextInt(-1070, 800);
    int spread = 1 + random.nextInt(150);
    boolean ties = random.nextBoolean();
    var terms = new ArrayList<Double>();
    for (int i = random.nextInt(30); i > 0; i--) {
      double digits = ties ? random.nextInt(-1, 2) : random.nextGaussian();
      terms.add(
          Math.scalb(digits, centre + (ties ? 53 * random.nextInt(4) : random.nextInt(spread))));
      if (random.nextInt(4) == 0) {
        terms.add(-terms.getLast());
      }
    }
    Collections.shuffle(terms, random);
    return terms;
  }

  private static ExactSum sent(ExactSum sum) {
    var bytes = ByteBuffer.allocate(sum.byteSize());
    sum.write(bytes);
    return ExactSum.read(bytes.flip());
  }

  @Example
  void aTinyTermBreaksATie() {
    assertEquals(1, sum(1, 0x1p-53));
    assertEquals(Math.nextUp(1.0), sum(1, 0x1p-53, 0x1p-200));
    assertEquals(1, sum(1, 0x1p-53, -0x1p-200));
  }

  @Example
  void zeroHasOneSign() {
    assertEquals(0.0, sum());
    assertEquals(0.0, sum(-0.0, -0.0));
  }

  @Example
  void whatIsNotFiniteIsNaN() {
    assertEquals(Double.NaN, sum(1, Double.POSITIVE_INFINITY, 2));
    assertEquals(Double.NaN, sum(1e-30, 1, Double.NaN));
    assertEquals(Double.NaN, sum(1, Double.MAX_VALUE, Double.MAX_VALUE));
  }

  private static double sum(double... terms) {
    var sum = new ExactSum();
    Arrays.stream(terms).forEach(sum::add);
    return sent(sum).value();
  }
}
