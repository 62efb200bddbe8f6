package org.overrelax.core.assembly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.job.Supply;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.level.ByPlane;
import org.overrelax.core.level.Cargo;
import org.overrelax.core.level.Context;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Packer;
import org.overrelax.core.level.Plane;
import org.overrelax.core.level.Profile;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Values;
import org.overrelax.core.level.Window;

/** A part's share of the system A x = b, where x is u less the overview's offset. */
public final class Equations {
  public final Overview overview;
  public final Level level;
  public final Profile.Totals profile;
  public final Values x;
  public final Values b;

  /** The sum of all the anchors. */
  public final double anchors;

  /** The dissipation at the start, if that is what solving minimises and x is 0; otherwise 0. */
  public final double firstDissipation;

  final InputPlanes inputs;
  final Unanchored unanchored;
  final ByPlane<Ledger> ledgers;

  /**
   * Assembles the equations, in a few rounds, and spends the inputs.
   *
   * @param lasting holds b, whose room the solution takes in the end
   */
  public Equations(InputPlanes inputs, int depth, Context context, Memory lasting) {
    this.inputs = inputs;
    Shape shape = inputs.geometry.shape;
    Window window = context.team().window(shape, 0, depth);
    overview = Overview.of(inputs, context);
    unanchored = new Unanchored(inputs, overview, context);
    ledgers = new ByPlane<>(window, new Ledger(0));
    b = Values.onCells(shape, window, lasting);
    x = Values.onCells(shape, window, context.memory());
    var operator = new ByPlane<>(window, Plane.blank(shape, context.memory()));
    var sums = new Profile();
    var builders = context.workers().each(() -> new Builder(operator, sums, context.memory()));
    context
        .workers()
        .split(window.from(), window.to(), 16, (from, to, i) -> builders.get(i).build(from, to));
    b.changed();
    inputs.discardAll();

    var tally = new ArrayList<>(sums.sums());
    int booked = tally.size();
    for (int account : List.of(Ledger.ANCHORS, Ledger.ACTIVITY, Ledger.FIRST_DISSIPATION)) {
      tally.add(Ledger.total(ledgers, window, account));
    }
    Cargo planes =
        operator.cargo(Plane::toBytes, bytes -> Plane.fromBytes(bytes, context.memory()));
    Tally all =
        context
            .team()
            .round(
                List.of(new Cargo.Request(planes, window, depth)), Tally.ofSums(tally), () -> {});
    profile = Profile.totals(all);
    anchors = all.sum(booked);
    firstDissipation = all.sum(booked + 1) > 0 || startsAwayFromOffset() ? 0 : all.sum(booked + 2);
    level = new Level(shape, window, operator, context);
    if (startsAwayFromOffset()) {
      x.changed();
    }
  }

  /** Dead ends take their side's value, so a medium with no path is solved before it iterates. */
  private boolean startsFromSides() {
    Job job = inputs.geometry.job;
    return unanchored.spanningCells == 0
        && job.options().method() == Method.MULTIGRID
        && !hasGuess();
  }

  private boolean hasGuess() {
    Supply guess = inputs.geometry.job.supply(Quantity.GUESS);
    return guess.varies() || !Double.isNaN(guess.constant());
  }

  /** Multigrid starts from the offset where it has no guess. Plain SOR starts from u = 0. */
  private boolean startsAwayFromOffset() {
    Job job = inputs.geometry.job;
    return hasGuess()
        || startsFromSides()
        || (job.options().method() == Method.SOR && overview.offset() != 0);
  }

  private final class Builder {
    private final Shape shape = inputs.geometry.shape;
    private final Assembler assembler = new Assembler(inputs, unanchored, overview.offset());
    private final Packer packer;
    private final ByPlane<Plane> operator;

    Builder(ByPlane<Plane> operator, Profile profile, Memory memory) {
      this.operator = operator;
      packer = new Packer(shape, profile, memory);
    }

    void build(int from, int to) {
      double[] guess = startsAwayFromOffset() ? inputs.buffer(Quantity.GUESS) : new double[0];
      double[] start = new double[guess.length == 0 ? 0 : shape.elements()];
      for (int plane = from; plane < to; plane++) {
        ledgers.set(plane, assembler.assemble(plane));
        Native.write(assembler.rightSide, shape.elements(), b.at(plane));
        if (guess.length > 0) {
          inputs.load(Quantity.GUESS, plane, guess);
          if (startsFromSides()) {
            guessFromSides(plane, guess);
          }
          shape.toElements(guess, start);
          shift(start);
          Native.write(start, start.length, x.at(plane));
        }
        operator.set(plane, packer.pack(assembler.sheet, plane));
      }
      // Other threads read the first and last planes.
      inputs.discard(from + 1, to - 1);
    }

    private void guessFromSides(int plane, double[] guess) {
      Geometry geometry = inputs.geometry;
      Arrays.fill(guess, Double.NaN);
      for (Unanchored.Run run : unanchored.deadEnds.get(plane)) {
        double value = geometry.job.wall(geometry.face((int) run.region())).ambient().get(0);
        Arrays.fill(guess, run.from(), run.to(), value);
      }
    }

    private void shift(double[] start) {
      boolean fromZero = inputs.geometry.job.options().method() == Method.SOR;
      double unguessed = fromZero ? 0 : overview.offset();
      for (int element = 0; element < start.length; element++) {
        double u = Double.isNaN(start[element]) ? unguessed : start[element];
        start[element] =
            assembler.sheet.anchor[element] == Stencil.INACTIVE ? 0 : u - overview.offset();
      }
    }
  }
}
