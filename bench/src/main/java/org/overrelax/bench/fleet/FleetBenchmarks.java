package org.overrelax.bench.fleet;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The entry point of {@code bench/fleet}. */
final class FleetBenchmarks {
  private static final String USAGE =
      """
      bench/fleet relay [SOLVERS [BYTES]]  overlap files relayed a second
      bench/fleet heap                     a 512^3 job through a coordinator with a 256 MB heap
      bench/fleet many-jobs                memory, threads and open files over 1,000 jobs
      bench/fleet recovery                 what an outage, a death and a freeze cost
      bench/fleet rank-loss [KILL|STOP]    the same for a rank, under Open MPI and MPICH
      bench/fleet checkpoints              their share of a long job
      bench/fleet uneven [sor|multigrid [MODE,... [CELLS [K]]]]
                                           the three ways of balancing, on a 40 to 1 fleet
      bench/fleet slowdown                 a solver drops to a quarter of its speed
      bench/fleet busy-link                a link with half and nine tenths of it taken
      """;

  private FleetBenchmarks() {}

  static void main(String[] words) throws IOException {
    Locale.setDefault(Locale.ROOT);
    switch (word(words, 0, "")) {
      case "relay" ->
          RelayRate.run(
              Integer.parseInt(word(words, 1, "256")), Integer.parseInt(word(words, 2, "8192")));
      case "heap" -> Overheads.heap();
      case "many-jobs" -> Overheads.manyJobs();
      case "recovery" -> Overheads.recovery();
      case "rank-loss" -> RankLoss.run(List.of(word(words, 1, "KILL,STOP").split(",")));
      case "checkpoints" -> Overheads.checkpoints();
      case "uneven" ->
          Balancing.uneven(
              word(words, 1, "sor").equals("sor"),
              word(words, 2, "measured,dynamic,equal"),
              word(words, 3, "512x32768"),
              word(words, 4, "1"));
      case "slowdown" -> Balancing.slowdown();
      case "busy-link" -> Balancing.busyLink();
      default -> System.out.print(USAGE);
    }
  }

  private static String word(String[] words, int index, String otherwise) {
    return index < words.length ? words[index] : otherwise;
  }
}
