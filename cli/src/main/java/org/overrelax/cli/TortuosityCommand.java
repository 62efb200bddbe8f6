package org.overrelax.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overrelax.core.analysis.Medium;
import org.overrelax.core.analysis.Tortuosity;
import org.overrelax.core.job.Aim;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Result;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.read.DataFiles;
import org.overrelax.core.read.Label;
import org.overrelax.core.write.Outputs;
import org.overrelax.core.write.Subject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sor tortuosity}. */
@Command(
    name = "tortuosity",
    description = "Find the tortuosity and effective conductivity of a labelled image.")
final class TortuosityCommand implements Callable<Integer> {
  /** Up to this many cells, every digit of the figures costs no time that anyone would notice. */
  private static final int SMALL = 100_000;

  @Parameters(
      paramLabel = "IMAGE",
      description = "A 2-D or 3-D array: TIFF, npy, PNG, BMP, HDF5, ESRI grid or CSV.")
  private Path image = Path.of("");

  @Option(
      names = "--label",
      paramLabel = "L",
      split = ",",
      description =
          "The pore space: a number, a range such as 0..127, or a colour such as '#ffffff'. Repeatable.")
  private List<String> labels = new ArrayList<>();

  @Option(
      names = "--phase",
      paramLabel = "L=K",
      description = "A label that conducts with conductivity K. Repeatable.")
  private Map<String, Double> phases = new LinkedHashMap<>();

  @Option(
      names = "--axis",
      paramLabel = "x|y|z",
      split = ",",
      description = "Along columns, rows or pages. Default: each in turn.")
  private List<Direction> directions = new ArrayList<>();

  @Option(
      names = "--spacing",
      paramLabel = "W",
      split = ",",
      description = "A cell's widths along x, y and z, if they differ.")
  private double[] spacing = {1};

  @Option(names = "--dataset", paramLabel = "NAME", description = "Which array of an HDF5 file.")
  private @Nullable String dataset;

  @Mixin private final Delivery delivery = new Delivery();
  @Mixin private final JobOptions job = new JobOptions();
  @Mixin private final EngineOptions engines = new EngineOptions();

  @Override
  public Integer call() {
    return engines.run(job, this::measure);
  }

  private int measure(Engine engine) {
    if (delivery.hasFiles() && directions.size() != 1) {
      throw new BadInputException("--out writes the field along one axis; choose it with --axis");
    }
    Outputs outputs = delivery.outputs();

    var choice = new DataFiles.Choice(Optional.ofNullable(dataset), OptionalInt.empty(), 0);
    var medium = new Medium(DataFiles.open(image, choice), conductivities(), spacing);
    outputs.requireFit(medium.grid(), List.of(image));
    boolean figuresOnly = !delivery.hasFiles() && medium.grid().cellCount() > SMALL;
    var options = job.options().withAim(figuresOnly ? Aim.DISSIPATION : Aim.FIELD);
    var axes = new ArrayList<Tortuosity.Along>();
    for (int axis : axes(medium)) {
      Problem problem = medium.across(axis);
      try (Result result = engine.solve(problem, options, _ -> {})) {
        outputs.write(Subject.of(result, problem, /* yDown= */ true));
        axes.add(new Tortuosity.Along(medium, axis, result.outcome()));
      }
    }
    var tortuosity = new Tortuosity(medium, axes);
    delivery.printer.print(tortuosity);
    return Exit.of(tortuosity.status());
  }

  private int[] axes(Medium medium) {
    int dimensions = medium.grid().dimensions();
    if (dimensions == 2 && directions.contains(Direction.Z)) {
      throw new BadInputException(image + " is a 2-D image, so it has no z axis");
    }
    return IntStream.range(0, dimensions)
        .filter(axis -> directions.isEmpty() || directions.stream().anyMatch(d -> d.axis() == axis))
        .toArray();
  }

  private Map<Label, Double> conductivities() {
    var conductivities = new LinkedHashMap<Label, Double>();
    phases.forEach((label, k) -> conductivities.put(Label.parse(label), k));
    labels.forEach(label -> conductivities.putIfAbsent(Label.parse(label), 1.0));
    return conductivities;
  }
}
