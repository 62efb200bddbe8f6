package org.overrelax.core.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Words;
import org.overrelax.core.report.Columns;
import org.overrelax.core.report.Json;
import org.overrelax.core.report.Printable;
import org.overrelax.core.report.Summary;

/** How well a medium conducts along some of its axes. */
public record Tortuosity(Medium medium, List<Along> axes) implements Printable {
  /** The solve of {@link Medium#across}, and its figures. One that cannot be given is NaN. */
  public record Along(Medium medium, int axis, Outcome outcome) {
    public boolean hasPath() {
      return outcome.cells().spanning() > 0;
    }

    /** With no path the answer is exact, however the iteration ended. */
    public Status status() {
      return hasPath() ? outcome.status() : Status.CONVERGED;
    }

    /** From the dissipation, which stays right at contrasts that drown the flow at a side. */
    public double effectiveConductivity() {
      if (status() != Status.CONVERGED) {
        return Double.NaN;
      }
      Grid grid = medium.grid();
      double area = grid.axis((axis + 1) % 3).length() * grid.axis((axis + 2) % 3).length();
      return hasPath() ? outcome.budget().dissipation() * grid.axis(axis).length() / area : 0;
    }

    public double connectedPorosity() {
      return (double) outcome.cells().spanning() / (double) medium.grid().cellCount();
    }

    public double tortuosity() {
      return hasPath() ? medium.meanConductivity() / effectiveConductivity() : Double.NaN;
    }

    public double formationFactor() {
      return hasPath() && medium.isPorous() ? 1 / effectiveConductivity() : Double.NaN;
    }

    private String name() {
      return medium.grid().axisName(axis);
    }
  }

  /** That of the first axis that stopped short, if any did. */
  public Status status() {
    return axes.stream()
        .map(Along::status)
        .filter(status -> status != Status.CONVERGED)
        .findFirst()
        .orElse(Status.CONVERGED);
  }

  @Override
  public Json json() {
    var byAxis = new Json();
    for (Along along : axes) {
      byAxis.with(
          along.name(),
          new Json()
              .with("status", along.status().key())
              .with("effective_conductivity", along.effectiveConductivity())
              .with("connected_porosity", along.connectedPorosity())
              .with("tortuosity", along.tortuosity())
              .with("formation_factor", along.formationFactor())
              .with("sealed_cells", along.outcome().cells().undetermined())
              .with("iterations", along.outcome().iterations()));
    }
    return Json.report()
        .with("status", status().key())
        .with("porosity", medium.porosity())
        .with("axes", byAxis);
  }

  @Override
  public String summary() {
    Grid grid = medium.grid();
    var table =
        new Columns()
            .row("along", each(Along::name))
            .row("tortuosity", each(along -> along.hasPath() ? along.tortuosity() : "no path"))
            .row("effective conductivity", each(Along::effectiveConductivity));
    if (medium.isPorous()) {
      table.row("formation factor", each(Along::formationFactor));
    }
    table
        .row("connected porosity", each(Along::connectedPorosity))
        .row("sealed cells", each(along -> along.outcome().cells().undetermined()));
    var lines =
        new ArrayList<>(
            List.of(
                Words.size(grid.box(), grid.dimensions())
                    + (medium.isPorous() ? " cells, porosity " : " cells, conducting share ")
                    + Words.number(medium.porosity()),
                "",
                table.toString()));
    axes.stream()
        .filter(along -> along.status() != Status.CONVERGED)
        .forEach(
            along -> lines.add("Along " + along.name() + ": " + Summary.verdict(along.outcome())));
    return String.join("\n", lines);
  }

  private List<Object> each(Function<Along, Object> figure) {
    return axes.stream().map(figure).toList();
  }
}
