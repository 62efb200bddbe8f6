package org.overrelax.core.report;

import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Timing;

/**
 * What a finished job tells its user.
 *
 * @param probes the solution at named points
 * @param opening the seconds spent on the problem file, before the engine had it
 * @param writing the seconds spent on the outputs and the hash
 */
public record Report(
    Result result, Map<String, Double> probes, String sha256, double opening, double writing)
    implements Printable {
  @Override
  public Json json() {
    Outcome outcome = result.outcome();
    var budget = outcome.budget();
    var grid = result.job().grid();
    return Json.report()
        .with("status", outcome.status().key())
        .with("method", method())
        .with("iterations", outcome.iterations())
        .with("residual", outcome.residual())
        .with("omega", outcome.omega())
        .with("sha256", result.isWhole() ? sha256 : null)
        .with(
            "cells",
            new Json()
                .with("total", grid.cellCount())
                .with("free", outcome.cells().free())
                .with("undetermined", outcome.cells().undetermined()))
        .with(
            "seconds",
            new Json()
                .with("read", opening + longest(Timing::read))
                .with("setup", longest(Timing::setup))
                .with("solve", solveSeconds())
                .with("write", writing))
        .with("flux", outcome.flux())
        .with("probes", probes)
        .with(
            "budget",
            new Json()
                .with("sides", budget.sides())
                .with("fixed_cells", budget.fixedCells())
                .with("sources", budget.sources())
                .with("absorption", budget.absorption())
                .with("imbalance", budget.imbalance())
                .with("dissipation", budget.dissipation()))
        .with("solvers", result.solvers().stream().map(Report::json).toList())
        .with("recoveries", result.recoveries())
        .withAll(result.details());
  }

  @Override
  public String summary() {
    return Summary.of(this);
  }

  String method() {
    return result.job().options().method().name().toLowerCase(Locale.ROOT);
  }

  double seconds() {
    return opening + longest(Timing::read) + longest(Timing::setup) + solveSeconds() + writing;
  }

  private static Json json(Result.Share share) {
    Timing timing = share.timing();
    return new Json()
        .with("name", share.name())
        .with("planes", share.planes())
        .with("compute", timing.compute())
        .with("communication", timing.communication())
        .with("idle", timing.idle())
        .withAll(share.details());
  }

  private double solveSeconds() {
    return longest(timing -> timing.setup() + timing.solve()) - longest(Timing::setup);
  }

  private double longest(ToDoubleFunction<Timing> phase) {
    return result.solvers().stream().map(Result.Share::timing).mapToDouble(phase).max().orElse(0);
  }
}
