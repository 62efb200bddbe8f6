package org.overrelax.core.multigrid;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.level.Cargo.Request;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Pipeline;
import org.overrelax.core.level.Profile;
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
  /**
   * Constant aggregates make a coarse level about twice too stiff. Past 2, a cycle is indefinite.
   */
  private static final double OVERCORRECTION = 1.8;

  public final Values u;
  public final Values b;
  public final Pipeline pipeline;

  private final Stage clear;
  private final List<Stage> down;
  private final List<Stage> up;
  private @Nullable Descent descent;
  private @Nullable Direct direct;

  /** The way to the next level and back. */
  private record Descent(
      Stage restriction, Runnable gather, Cycle coarse, int visits, Stage prolongation) {}

  private Cycle(Level level, double omega) {
    u = level.values();
    b = level.values();
    pipeline = new Pipeline(level);
    clear = Stage.clear(level, u);
    down = Sweep.forward(level, u, b, omega);
    up = Sweep.backward(level, u, b, omega);
  }

  /** Queues u = the cycle applied to b. */
  public void precondition() {
    pipeline.then(clear);
    visit();
  }

  private void visit() {
    pipeline.then(down).then(down);
    if (descent != null) {
      pipeline.then(descent.restriction).flush();
      descent.gather.run();
      descent.coarse.solve(descent.visits);
      pipeline.then(descent.prolongation);
    }
    pipeline.then(up).then(up);
  }

  private void solve(int visits) {
    if (direct != null) {
      direct.solve();
      return;
    }
    pipeline.then(clear);
    for (int i = 0; i < visits; i++) {
      visit();
    }
    pipeline.flush();
  }

  /** Builds all the coarse levels, with a round for each one that is shared. */
  public static Cycle of(Level finest, Profile.Totals profile, double omega, Placement placement) {
    var top = new Cycle(finest, omega);
    Cycle cycle = top;
    Level level = finest;
    long lastDoubled = profile.nodes();
    boolean stuck = false;
    while (cycle.direct == null && (level.window.isShared() || !level.window.vacant())) {
      Coarsening next = Coarsening.of(level, Halving.of(level.shape, profile, stuck), placement);
      long nodes = next.profile().nodes();
      if (nodes == 0) {
        break;
      }
      // A second visit is affordable, and the scale safe, only after a threefold fall.
      boolean doubled = 3 * nodes <= lastDoubled;
      lastDoubled = doubled ? nodes : lastDoubled;
      stuck = 3 * nodes > 2 * profile.nodes();
      cycle = cycle.descend(level, next, doubled, omega);
      level = next.level();
      profile = next.profile();
      if (nodes <= Direct.MOST_NODES
          && level.shape.cells() <= Direct.MOST_CELLS
          && !level.window.vacant()) {
        cycle.direct = new Direct(level, (int) nodes, cycle.u, cycle.b);
      }
    }
    return top;
  }

  private Cycle descend(Level level, Coarsening next, boolean doubled, double omega) {
    var coarse = new Cycle(next.level(), omega);
    var transfer = new Transfer(level, next);
    Window all = next.made().everything();
    List<Request> gathered =
        next.isGathered() ? List.of(new Request(coarse.b, all, all.depth())) : List.of();
    descent =
        new Descent(
            transfer.restriction(u, b, coarse.b),
            () -> level.context.team().fetch(gathered, () -> {}),
            coarse,
            doubled ? 2 : 1,
            transfer.prolongation(coarse.u, doubled ? OVERCORRECTION : 1, u));
    return coarse;
  }
}
