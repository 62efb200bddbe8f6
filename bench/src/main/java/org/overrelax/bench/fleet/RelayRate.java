package org.overrelax.bench.fleet;

import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Options;
import org.overrelax.proto.v1.Request;
import org.overrelax.standalone.Crew;

/**
 * Solvers that only trade files with their two neighbours, each over a TLS connection of its own.
 * They share this process, and the machine, with the coordinator.
 */
record RelayRate(int bytes, LongAdder files) implements Crew {

  private static final Duration SPELL = Duration.ofSeconds(3);
  private static final int SPELLS = 5;

  static void run(int solvers, int bytes) throws IOException {

    var crew = new RelayRate(bytes, new LongAdder());
    try (var rig = new Rig("-Xmx256m")) {
      for (int i = 0; i < solvers; i++) {
        rig.agent("solver-" + i, crew, Duration.ZERO);
      }
      var request =
          Request.newBuilder().setSolvers(solvers).setBalance(Request.Balance.BALANCE_EQUAL);
      var _ = rig.queue(rig.poisson("1", 64, Math.max(64, solvers)), Options.DEFAULT, request);
      Rig.until(() -> crew.files().sum() > 0);
      for (int spell = 0; spell < SPELLS; spell++) {
        crew.files().reset();
        Duration used = rig.coordinator.info().totalCpuDuration().orElseThrow();
        Uninterruptibles.sleepUninterruptibly(SPELL);
        double rate = (double) crew.files().sum() / SPELL.toSeconds();
        used = rig.coordinator.info().totalCpuDuration().orElseThrow().minus(used);
        System.out.printf(
            "%d solvers: %,.0f files of %,d bytes a second, %.3f ms a round; the coordinator uses %.2f cores%n",
            solvers,
            rate,
            bytes,
            1e3 * 2 * (solvers - 1) / rate,
            (double) used.toMillis() / SPELL.toMillis());
      }
    }
  }

  @Override
  public Resources resources() {
    return new Resources(1, Long.MAX_VALUE, List.of());
  }

  @Override
  public double speed() {
    return 1e9;
  }

  /** Ends only when the attempt is abandoned. */
  @Override
  public Solved solve(Attempt attempt) {
    Exchange exchange = attempt.exchange();
    var tally = new Tally(1, new double[] {1}, List.of(ExactSum.of(1)));
    try (var arena = Arena.ofConfined()) {
      var outgoing = new HashMap<Integer, MemorySegment>();
      for (int neighbour : List.of(exchange.self() - 1, exchange.self() + 1)) {
        if (neighbour >= 0 && neighbour < exchange.slabs().parts()) {
          outgoing.put(neighbour, arena.allocate(bytes));
        }
      }
      while (true) {
        files.add(exchange.start(outgoing, outgoing.keySet(), tally).finish().payloads().size());
      }
    }
  }
}
