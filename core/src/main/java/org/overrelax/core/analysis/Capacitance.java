package org.overrelax.core.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Status;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.report.Columns;
import org.overrelax.core.report.Json;
import org.overrelax.core.report.Printable;
import org.overrelax.core.report.Summary;

/**
 * The Maxwell capacitance matrix of a problem whose k is the relative permittivity: entry (i, j) is
 * the charge on conductor i when j is at 1 V and all else is grounded. Unless every solve
 * converged, every figure is NaN.
 */
public final class Capacitance implements Printable {
  /** In farads a metre (CODATA 2022). */
  private static final double EPSILON_0 = 8.8541878188e-12;

  private static final double LIGHT_SPEED = 299_792_458;

  private final List<String> names;
  private final boolean isLine;
  private final double farads;
  private final List<Outcome> charged;
  private final double[] inVacuum;
  private final Optional<Outcome> shortfall;

  /**
   * Solves once for each conductor and, on a line with several dielectrics, once more without them.
   *
   * @param metres the problem's unit of length
   */
  public Capacitance(Problem problem, double metres, Function<Problem, Outcome> solver) {
    var electrodes = new Electrodes(problem);

    names =
        electrodes.conductors().stream()
            .map(region -> problem.regions().get(region).name())
            .toList();
    isLine = problem.grid().dimensions() == 2 && !problem.grid().axisymmetric();
    farads = EPSILON_0 * (isLine ? 1 : metres);
    charged = electrodes.conductors().stream().map(electrodes::charging).map(solver).toList();
    var all = new ArrayList<>(charged);
    if (isLine
        && problem.k().size() == 1
        && problem.k().getFirst() instanceof Field.Constant(double permittivity)) {
      inVacuum =
          charged.stream()
              .mapToDouble(outcome -> outcome.budget().dissipation() / permittivity)
              .toArray();
    } else {
      List<Outcome> empty =
          isLine
              ? electrodes.conductors().stream()
                  .map(electrodes::chargingInVacuum)
                  .map(solver)
                  .toList()
              : List.of();
      inVacuum = empty.stream().mapToDouble(outcome -> outcome.budget().dissipation()).toArray();
      all.addAll(empty);
    }
    shortfall = all.stream().filter(outcome -> outcome.status() != Status.CONVERGED).findFirst();
  }

  public Status status() {
    return shortfall.map(Outcome::status).orElse(Status.CONVERGED);
  }

  /** An entry over the permittivity of vacuum: a length, or on a line a pure number. */
  public double overEpsilon0(int i, int j) {
    if (shortfall.isPresent()) {
      return Double.NaN;
    }
    return i == j ? charged.get(i).budget().dissipation() : (charge(i, j) + charge(j, i)) / 2;
  }

  /** Of a line's conductor against all the others, in the quasi-static limit. */
  public double effectivePermittivity(int i) {
    return overEpsilon0(i, i) / inVacuum[i];
  }

  /** In ohms, likewise. */
  public double impedance(int i) {
    return 1 / (LIGHT_SPEED * EPSILON_0 * Math.sqrt(overEpsilon0(i, i) * inVacuum[i]));
  }

  @Override
  public Json json() {
    var json =
        Json.report()
            .with("status", status().key())
            .with("conductors", names)
            .with("unit", isLine ? "F/m" : "F")
            .with("matrix", matrix(farads))
            .with("matrix_over_epsilon0", matrix(1));
    return isLine
        ? json.with("impedance", each(this::impedance))
            .with("effective_permittivity", each(this::effectivePermittivity))
        : json;
  }

  @Override
  public String summary() {
    if (shortfall.isPresent()) {
      return Summary.verdict(shortfall.get());
    }
    String text =
        "Capacitance matrix in "
            + (isLine ? "pF/m" : "pF")
            + "\n"
            + table(farads * 1e12)
            + "\n\nOver the permittivity of vacuum\n"
            + table(1);
    return !isLine
        ? text
        : text
            + "\n\nAs a line, with the other conductors grounded\n"
            + new Columns()
                .row("", names)
                .row("impedance in ohms", each(this::impedance))
                .row("effective permittivity", each(this::effectivePermittivity));
  }

  private double charge(int on, int raised) {
    return Objects.requireNonNull(charged.get(raised).flux().get(names.get(on)));
  }

  private Columns table(double factor) {
    var table = new Columns().row("", names);
    var rows = matrix(factor);
    IntStream.range(0, names.size()).forEach(i -> table.row(names.get(i), rows.get(i)));
    return table;
  }

  private List<List<Double>> matrix(double factor) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> each(j -> factor * overEpsilon0(i, j)))
        .toList();
  }

  private List<Double> each(IntToDoubleFunction figure) {
    return IntStream.range(0, names.size()).mapToDouble(figure).boxed().toList();
  }
}
