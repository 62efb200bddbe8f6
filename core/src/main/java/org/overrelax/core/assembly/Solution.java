package org.overrelax.core.assembly;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.overrelax.core.assembly.Unanchored.Run;
import org.overrelax.core.exchange.ExactSum;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Outcome.Budget;
import org.overrelax.core.job.Outcome.Census;
import org.overrelax.core.job.Quantity;
import org.overrelax.core.job.Supply;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.kernel.Stencil;
import org.overrelax.core.level.Coefficients;
import org.overrelax.core.level.Context;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Pipeline;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Stage;
import org.overrelax.core.level.Stage.Read;
import org.overrelax.core.level.Survey;
import org.overrelax.core.level.Values;
import org.overrelax.core.level.Window;
import org.overrelax.core.problem.Face;

/** A part's planes of u, written over b once the iteration has ended, and the job's accounts. */
public final class Solution {
  private final Equations equations;
  private final Geometry geometry;
  private final Shape shape;
  private final Window window;
  private final Context context;
  private final long address;
  private final Survey.Findings products;
  private final Map<Long, double[]> moments;
  private final Tally accounts;

  /** Takes a few rounds. */
  public Solution(Equations equations) {
    this.equations = equations;
    geometry = equations.inputs.geometry;
    shape = geometry.shape;
    window = equations.level.window;
    context = equations.level.context;
    address = equations.b.at(window.first() - 1);
    products = products(equations.level, equations.x, equations.b);
    var writers = context.workers().each(Writer::new);
    var sums = new RegionSums(1);
    if (equations.unanchored.anyFloating) {
      context
          .workers()
          .split(
              window.from(),
              window.to(),
              16,
              (from, to, i) -> writers.get(i).weigh(from, to, sums));
    }
    moments = equations.unanchored.anyFloating ? sums.combine(context.team()) : Map.of();
    context
        .workers()
        .split(window.from(), window.to(), 16, (from, to, i) -> writers.get(i).write(from, to));
    accounts = addAccounts();
  }

  /** x·b and x·r, as zr and zs. */
  private static Survey.Findings products(Level level, Values x, Values b) {
    var survey = new Survey(level);
    Stage.Body body =
        (plane, from, to, worker) -> {
          long r = level.scratch(worker, 0);
          level.residual(plane, from, to, x, b, r);
          survey.add(plane, from, to, x.at(plane), x.at(plane), b.at(plane), r, x.at(plane));
        };
    new Pipeline(level)
        .then(new Stage(1, null, List.of(Read.within(1, x), Read.within(0, b)), body))
        .flush();
    return survey.combine(0, false);
  }

  private Tally addAccounts() {
    var sums = new ArrayList<ExactSum>();
    for (int account = 0;
        account < Ledger.FIRST_REGION + geometry.job.regions().size();
        account++) {
      sums.add(Ledger.total(equations.ledgers, window, account));
    }
    return context.team().combine(Tally.ofSums(sums));
  }

  public MemorySegment planes() {
    return Native.view(
        address, geometry.job.solutionBytesPerPlane() * (window.to() - window.from()));
  }

  /** By side, but for periodic ones, and then by region. */
  public Map<String, Double> flux() {
    Job job = geometry.job;
    var flux = new LinkedHashMap<String, Double>();
    for (Face face : Face.values()) {
      for (int side = 0; side < 6; side++) {
        if (geometry.face(side) == face
            && face.axis() < job.grid().dimensions()
            && !job.wall(face).periodic()) {
          flux.put(face.key(), accounts.sum(side));
        }
      }
    }
    for (int region = 0; region < job.regions().size(); region++) {
      flux.put(job.regions().get(region).name(), accounts.sum(Ledger.FIRST_REGION + region));
    }
    return Collections.unmodifiableMap(flux);
  }

  public Budget budget() {
    var sides = new ExactSum();
    for (int side = 0; side < 6; side++) {
      sides.add(accounts.sum(side));
    }
    // With no sources this term is zero, but its rounding would swamp a small dissipation.
    double sourced =
        accounts.sum(Ledger.ACTIVITY) > 0 ? products.zr() + accounts.sum(Ledger.NOT_SOURCES) : 0;
    return new Budget(
        sides.value(),
        accounts.sum(Ledger.FIXED_CELLS),
        accounts.sum(Ledger.SOURCES),
        accounts.sum(Ledger.ABSORPTION),
        accounts.sum(Ledger.WORK) + sourced - products.zs());
  }

  public Census census() {
    Unanchored unanchored = equations.unanchored;
    long free = (long) accounts.sum(Ledger.FREE_CELLS) + unanchored.undeterminedCells;
    boolean spans = false;
    for (int side = 0; side < 6; side += 2) {
      spans |= geometry.anchors(side) && geometry.anchors(side + 1);
    }
    long spanning = unanchored.spanningCells >= 0 ? unanchored.spanningCells : spans ? free : 0;
    return new Census(free, unanchored.undeterminedCells, spanning);
  }

  /** One thread's buffers. */
  private final class Writer {
    private final InputPlanes inputs = equations.inputs;
    private final Coefficients reader = new Coefficients(shape);
    private final int[] runs = new int[shape.blocks()];
    private final double[] elements = new double[shape.elements()];
    private final double[] u = new double[shape.cellsPerPlane()];
    private final double[] fixed = inputs.buffer(Quantity.FIXED);
    private final double[] c = inputs.buffer(Quantity.C);
    private final double[] membership = inputs.buffer(Quantity.MEMBERSHIP);

    /** Loads x by cell, with NaN where there is no unknown. */
    private void load(int plane) {
      Native.read(equations.x.at(plane), elements, elements.length);
      reader.load(equations.level, plane);
      equations.level.readRuns(plane, runs);
      for (int block = 0; block < runs.length; ) {
        boolean active = runs[block] > 0 && reader.anchor(Stencil.BLOCK * block) >= 0;
        if (!active) {
          blank(Stencil.BLOCK * block);
        }
        block += active ? runs[block] : 1;
      }
      shape.toCells(elements, u);
    }

    private void blank(int first) {
      for (int lane = 0, anchors = reader.find(Stencil.ANCHOR, first);
          lane < Stencil.BLOCK;
          lane++) {
        if (reader.pool[anchors + lane] == Stencil.INACTIVE) {
          elements[first + lane] = Double.NaN;
        }
      }
    }

    void weigh(int from, int to, RegionSums sums) {
      for (int plane = from; plane < to; plane++) {
        load(plane);
        for (Run run : equations.unanchored.floating.get(plane)) {
          sums.add(run.region(), run.integral(u, geometry, plane));
        }
      }
    }

    void write(int from, int to) {
      Supply absorber = geometry.job.supply(Quantity.C);
      for (int plane = from; plane < to; plane++) {
        load(plane);
        Ledger ledger = equations.ledgers.get(plane);
        ledger.settle(u);
        if (absorber.varies() || absorber.constant() > 0) {
          absorb(plane, ledger.accounts);
        }
        for (Run run : equations.unanchored.floating.get(plane)) {
          double moment = requireNonNull(moments.get(run.region()))[0];
          double mean = moment / equations.unanchored.volume(run.region());
          for (int cell = run.from(); cell < run.to(); cell++) {
            u[cell] = u[cell] - mean - equations.overview.offset();
          }
        }
        inputs.load(Quantity.FIXED, plane, fixed);
        restore(equations.overview.offset() + 0.0);
        Native.write(u, u.length, address + 8L * u.length * (plane - window.from()));
      }
    }

    private void absorb(int plane, double[] accounts) {
      inputs.load(Quantity.C, plane, c);
      inputs.load(Quantity.MEMBERSHIP, plane, membership);
      for (int cell = 0; cell < u.length; cell++) {
        if (c[cell] > 0 && !Double.isNaN(u[cell])) {
          double absorber = c[cell] * volume(cell, plane);
          double flow = -absorber * (u[cell] + equations.overview.offset());
          accounts[Ledger.ABSORPTION] += flow;
          accounts[Ledger.NOT_SOURCES] -= absorber * u[cell] * u[cell];
          if (membership[cell] > 0) {
            accounts[Ledger.FIRST_REGION + (int) membership[cell] - 1] += flow;
          }
        }
      }
    }

    /** Adding the offset also turns -0 into 0, whose sign could depend on the cuts. */
    private void restore(double offset) {
      for (int cell = 0; cell < u.length; cell++) {
        double value = u[cell] + offset;
        u[cell] =
            !Double.isNaN(value) ? value : Double.isNaN(fixed[cell]) ? Double.NaN : fixed[cell];
      }
    }

    private double volume(int cell, int plane) {
      return geometry.volume(cell % shape.width(), cell / shape.width(), plane);
    }
  }
}
