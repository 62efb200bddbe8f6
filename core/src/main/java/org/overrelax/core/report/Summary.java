package org.overrelax.core.report;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Scan;
import org.overrelax.core.problem.Words;

/** A report in words. */
public final class Summary {
  private Summary() {}

  /** One sentence on how a job ended and, if it stopped short, what to do about it. */
  public static String verdict(Outcome outcome) {
    String when =
        " after "
            + Words.count(outcome.iterations(), "iteration")
            + ", with an estimated error of "
            + Words.number(outcome.residual(), 2)
            + ".";
    return switch (outcome.status()) {
      case CONVERGED -> "Converged" + when;
      case ITERATION_LIMIT ->
          "NOT CONVERGED: reached the iteration limit" + when + " Raise --max-iterations.";
      case STALLED ->
          "NOT CONVERGED: stalled"
              + when
              + " Loosen --tolerance, or use multigrid if this was plain SOR.";
      case DIVERGED -> "NOT CONVERGED: diverged" + when + " Check the sizes of k, c and f.";
      case CANCELLED, FAILED -> "NOT CONVERGED: " + outcome.status().key() + when;
    };
  }

  static String of(Report report) {
    Result result = report.result();
    Outcome outcome = result.outcome();
    Grid grid = result.job().grid();
    long working = result.solvers().stream().filter(share -> share.planes() > 0).count();
    double[] range = range(result);
    int digits = digits(range[0], range[1]);
    var lines = new ArrayList<String>();
    lines.add(verdict(outcome));
    lines.add(
        Words.size(grid.box(), grid.dimensions())
            + " cells by "
            + report.method()
            + " in "
            + Words.number(report.seconds(), 2)
            + " s"
            + (working > 1 ? " on " + Words.count(working, "solver") : "")
            + (range[0] <= range[1]
                ? "; u runs from "
                    + Words.number(range[0], digits)
                    + " to "
                    + Words.number(range[1], digits)
                : "")
            + ".");
    if (outcome.cells().undetermined() > 0) {
      lines.add(
          "u is NaN in "
              + Words.count(outcome.cells().undetermined(), "cell")
              + " that no side, fixed cell or source reaches.");
    }
    if (!result.isWhole()) {
      lines.add("Pinned planes stayed in their offered folders, and are NaN here.");
    }
    if (result.recoveries() > 0) {
      lines.add(
          "The job went back to a checkpoint " + Words.count(result.recoveries(), "time") + ".");
    }
    section(
        lines,
        "Flow into the domain",
        Maps.filterValues(outcome.flux(), flow -> flow != 0),
        Words::number);
    section(lines, "Budget", budget(outcome.budget()), Words::number);
    section(lines, "Probes", report.probes(), value -> Words.number(value, digits));
    return String.join("\n", lines);
  }

  private static Map<String, Double> budget(Outcome.Budget budget) {
    var terms = new LinkedHashMap<String, Double>();
    terms.put("sides", budget.sides());
    terms.put("fixed cells", budget.fixedCells());
    terms.put("sources", budget.sources());
    terms.put("absorption", budget.absorption());
    terms.values().removeIf(term -> term == 0);
    terms.put("imbalance", budget.imbalance());
    return terms;
  }

  private static void section(
      List<String> lines,
      String title,
      Map<String, Double> values,
      DoubleFunction<String> spelling) {
    if (!values.isEmpty()) {
      var columns = new Columns();
      values.forEach((name, value) -> columns.row(name, spelling.apply(value)));
      lines.add("\n" + title + "\n" + columns);
    }
  }

  /** Enough to show a millikelvin of variation on top of 300 K. */
  private static int digits(double low, double high) {
    double offset = Math.max(Math.abs(low), Math.abs(high)) / (high - low);
    return 6 + Math.clamp((long) Math.log10(offset), 0, 4);
  }

  private static double[] range(Result result) {
    double[] range = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    Scan.over(
        result.solution(),
        result.job().grid().box(),
        (_, values, count) -> {
          for (int i = 0; i < count; i++) {
            range[0] = values[i] < range[0] ? values[i] : range[0];
            range[1] = values[i] > range[1] ? values[i] : range[1];
          }
        });
    return range;
  }
}
