package org.overrelax.core.exchange;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a job's planes are dealt: part i owns those from {@code cuts[i]} up to {@code cuts[i + 1]}. A
 * part may own none.
 */
public record Slabs(List<Integer> cuts) {
  public Slabs {
    cuts = List.copyOf(cuts);
    checkArgument(
        cuts.size() >= 2
            && cuts.getFirst() == 0
            && Comparators.isInOrder(cuts, Comparator.naturalOrder()),
        "cuts must rise from 0: %s",
        cuts);
  }

  public static Slabs equal(int planes, int parts) {
    return new Slabs(
        IntStream.rangeClosed(0, parts).mapToObj(i -> (int) ((long) planes * i / parts)).toList());
  }

  public int parts() {
    return cuts.size() - 1;
  }

  public int planes() {
    return cuts.getLast();
  }

  public int from(int part) {
    return cuts.get(part);
  }

  public int to(int part) {
    return cuts.get(part + 1);
  }

  public int size(int part) {
    return to(part) - from(part);
  }
}
