package org.overrelax.core.multigrid;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.assembly.Equations;
import org.overrelax.core.level.Cargo.Request;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Pipeline;
import org.overrelax.core.level.Stage;
import org.overrelax.core.level.Sweep;
import org.overrelax.core.level.Values;
import org.overrelax.core.level.Window;

/**
 * The multigrid cycle from one level down, over piecewise-constant aggregates: a symmetric,
 * positive definite approximation to the inverse of A. Its last stages are left in the pipeline, so
 * that they share a pass over memory with whatever follows.
 */
public final class Cycle {
  /** On the finest level sweeps are cheap, since they share a pass over memory with much else. */
  private static final int FINEST_SWEEPS = 3;

  public final Values u;
  public final Values b;
  public final Pipeline pipeline;

  private final Level level;
  private final Stage clear;
  private final List<Stage> down = new ArrayList<>();
  private final List<Stage> up = new ArrayList<>();
  private @Nullable Descent descent;
  private @Nullable Direct direct;

  /** The way to the next level and back. */
  private record Descent(
      Stage restriction,
      Optional<Request> gathered,
      Cycle coarse,
      int visits,
      Stage prolongation) {}

  private Cycle(Level level) {
    this.level = level;
    u = level.values();
    b = level.values();
    pipeline = new Pipeline(level);
    clear = Stage.clear(level, u);
  }

  /** Queues u = the cycle applied to b. */
  public void precondition() {
    pipeline.then(clear);
    visit(false);
  }

  private void visit(boolean again) {
    pipeline.then(down);
    if (descent != null) {
      pipeline.then(descent.restriction).flush();
      gather(descent, again);
      descent.coarse.solve(descent.visits);
      pipeline.then(descent.prolongation);
    }
    pipeline.then(up);
  }

  /** The overlaps for another visit ride on this round, which saves them one of their own. */
  private void gather(Descent way, boolean again) {
    if (way.gathered.isPresent()) {
      var next = List.of(List.of(way.prolongation), up, down, List.of(way.restriction));
      pipeline.fetch(
          way.gathered.get(), again ? next.stream().flatMap(List::stream).toList() : List.of());
    }
  }

  private void solve(int visits) {
    if (direct != null) {
      direct.solve();
      return;
    }
    pipeline.then(clear);
    for (int left = visits; left > 0; left--) {
      visit(left > 1);
    }
    pipeline.flush();
  }

  /** Builds all the coarse levels, with a round or two for each one that is shared. */
  public static Cycle of(Equations equations, double omega, Placement placement) {
    var top = new Cycle(equations.level);
    var strategy = new Strategy(equations.profile, equations.isIsotropic());
    for (Cycle cycle = top; cycle.level.window.isShared() || !cycle.level.window.vacant(); ) {
      Coarsening next = Coarsening.of(cycle.level, strategy, placement);
      cycle.addSweeps(next.halving().lines(), cycle == top ? FINEST_SWEEPS : 1, omega);
      long nodes = next.profile().nodes();
      if (nodes == 0) {
        break;
      }
      cycle = cycle.descend(next, strategy.descend(next));
      if (Direct.suits(cycle.level, nodes)) {
        cycle.direct = new Direct(cycle.level, (int) nodes, cycle.u, cycle.b);
        break;
      }
    }
    return top;
  }

  private void addSweeps(boolean lines, int count, double omega) {
    if (lines) {
      down.addAll(Sweep.byLines(level, u, b));
      up.addAll(down.reversed());
    }
    for (int i = 0; !lines && i < count; i++) {
      down.addAll(Sweep.forward(level, u, b, omega));
      up.addAll(Sweep.backward(level, u, b, omega));
    }
  }

  private Cycle descend(Coarsening next, Strategy.Correction correction) {
    var coarse = new Cycle(next.level());
    var transfer = new Transfer(level, next);
    Window all = next.made().everything();
    descent =
        new Descent(
            transfer.restriction(u, b, coarse.b),
            Optional.of(new Request(coarse.b, all, all.depth())).filter(_ -> next.isGathered()),
            coarse,
            correction.visits(),
            transfer.prolongation(coarse.u, correction.scale(), u));
    return coarse;
  }
}
