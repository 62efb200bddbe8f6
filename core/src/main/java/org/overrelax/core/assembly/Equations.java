package org.overrelax.core.assembly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.job.Supply;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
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
import org.overrelax.core.problem.BadInputException;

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
  private final Start start;

  /**
   * Assembles the equations, in a few rounds, and spends the inputs.
   *
   * @param lasting holds b, whose room the solution takes in the end
   */
  public Equations(InputPlanes inputs, int depth, Context context, Memory lasting) {
    this.inputs = inputs;
    Shape shape = inputs.geometry.shape;
    Window window = context.team().window(shape, 0, depth);
    Overview first = Overview.of(inputs, context);
    unanchored = new Unanchored(inputs, first, context);
    overview = unanchored.nothingIsAnchored ? first.withoutOffset() : first;
    start = new Start(inputs, overview, unanchored);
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
    refuseOverflow();
    firstDissipation = all.sum(booked + 1) > 0 || !start.isOffset() ? 0 : all.sum(booked + 2);
    level = new Level(shape, window, operator, context);
    if (!start.isOffset()) {
      x.changed();
    }
  }

  /** No diagonal, on any level, exceeds twice this sum. An infinite one would hide its residual. */
  private void refuseOverflow() {
    if (!Double.isFinite(4 * (anchors + profile.conductances().stream().sum()))) {
      throw new BadInputException(
          "the conductances between the cells add up to more than 1e307; use smaller values of k, c or transfer, or other units");
    }
  }

  /** Whether k is one field for every axis, and the cells are about as wide along each. */
  public boolean isIsotropic() {
    Job job = inputs.geometry.job;
    var widths = new DoubleSummaryStatistics();
    var supplies = new HashSet<Supply>();
    for (int direction = 0; direction < 3; direction++) {
      if (level.shape.size(direction) > 1) {
        Arrays.stream(inputs.geometry.widths[direction]).forEach(widths);
        supplies.add(job.supply(Quantity.k(job.layout().axis(direction))));
      }
    }
    return supplies.size() <= 1 && widths.getMax() <= 1.5 * widths.getMin();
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
      double[] cells = new double[start.isOffset() ? 0 : shape.cellsPerPlane()];
      double[] elements = new double[start.isOffset() ? 0 : shape.elements()];
      for (int plane = from; plane < to; plane++) {
        ledgers.set(plane, assembler.assemble(plane));
        Native.write(assembler.rightSide, shape.elements(), b.at(plane));
        if (!start.isOffset()) {
          start.fill(plane, assembler.sheet, cells, elements);
          Native.write(elements, elements.length, x.at(plane));
        }
        operator.set(plane, packer.pack(assembler.sheet, plane));
      }
      // Other threads read the first and last planes.
      inputs.discard(from + 1, to - 1);
    }
  }
}
