package org.overrelax.core.assembly;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.level.Parcel;
import org.overrelax.core.level.Team;

/** A few exact sums for each floating region. */
final class RegionSums {
  private final int width;
  private final Map<Long, List<ExactSum>> own = new TreeMap<>();

  RegionSums(int width) {
    this.width = width;
  }

  /** How many regions this part has added to. */
  int regions() {
    return own.size();
  }

  /** Adds to a region's first sums. */
  synchronized void add(long region, double... terms) {
    for (int i = 0; i < terms.length; i++) {
      entry(own, region).get(i).add(terms[i]);
    }
  }

  private List<ExactSum> entry(Map<Long, List<ExactSum>> sums, long region) {
    return sums.computeIfAbsent(
        region, _ -> IntStream.range(0, width).mapToObj(_ -> new ExactSum()).toList());
  }

  /** Takes a round, and returns the totals over all parts, in order of region. */
  Map<Long, double[]> combine(Team team) {
    int size = own.values().stream().flatMap(List::stream).mapToInt(ExactSum::byteSize).sum();
    var out = ByteBuffer.allocate(size + Long.BYTES * own.size());
    own.forEach((region, sums) -> {
      out.putLong(region);
      sums.forEach(sum -> sum.write(out));
    });
    var all = new TreeMap<Long, List<ExactSum>>();
    team.broadcast(
        Parcel.of(MemorySegment.ofArray(out.array())),
        bytes -> {
          for (var in = ByteBuffer.wrap(new Parcel(bytes).bytes()); in.hasRemaining(); ) {
            entry(all, in.getLong()).forEach(sum -> sum.add(ExactSum.read(in)));
          }
        });
    var totals = new TreeMap<Long, double[]>();
    all.forEach(
        (region, sums) -> totals.put(region, sums.stream().mapToDouble(ExactSum::value).toArray()));
    return totals;
  }
}
