package org.overrelax.cli;

import org.overrelax.core.analysis.Capacitance;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Result;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sor capacitance}. */
@Command(
    name = "capacitance",
    description = "Find the capacitance matrix of a problem's conductors, and a line's impedance.")
final class CapacitanceCommand extends ProblemCommand {
  private enum Unit {
    M(1),
    CM(1e-2),
    MM(1e-3),
    UM(1e-6),
    NM(1e-9);

    final double metres;

    Unit(double metres) {
      this.metres = metres;
    }
  }

  @Option(
      names = "--unit",
      paramLabel = "m|cm|mm|um|nm",
      description = "The problem's unit of length. Default: m.")
  private Unit unit = Unit.M;

  @Mixin private final JobOptions job = new JobOptions();
  @Mixin private final EngineOptions engines = new EngineOptions();

  @Override
  public Integer call() {
    return engines.run(job, this::measure);
  }

  private int measure(Engine engine) {
    var capacitance =
        new Capacitance(
            read().problem(),
            unit.metres,
            problem -> {
              try (Result result = engine.solve(problem, job.options(), _ -> {})) {
                return result.outcome();
              }
            });
    printer.print(capacitance);
    return Exit.of(capacitance.status());
  }
}
