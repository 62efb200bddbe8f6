package org.overrelax.core.analysis;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.local.Machine;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Grid;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Side;
import org.overrelax.core.problem.Words;
import org.overrelax.core.report.Columns;
import org.overrelax.core.report.Json;
import org.overrelax.core.report.Printable;
import org.overrelax.core.toml.ProblemFile;

/**
 * What can be said of a sound problem without solving it.
 *
 * @param regions the cells of each, by name
 * @param anchored whether it has any side, fixed cell or c that could anchor u
 * @param multigrid the bytes of memory that this method needs
 */
public record Inspection(
    Grid grid,
    Map<String, Long> regions,
    boolean anchored,
    long multigrid,
    long sor,
    long available)
    implements Printable {
  /** Reads every value as a job would, and so throws BadInputException where a job would. */
  public static Inspection of(ProblemFile file) {
    Job job = Job.of(file.problem(), Options.of(Method.MULTIGRID));
    if (job.inputArrays() > 0) {
      try (var arena = Arena.ofConfined()) {
        MemorySegment record = arena.allocate(job.inputBytesPerPlane());
        PlaneSource inputs = job.inputs(file.problem());
        for (int plane = 0; plane < job.planes(); plane++) {
          inputs.read(plane, record);
        }
      }
    }
    long sor = Job.of(file.problem(), Options.of(Method.SOR)).bytesNeeded(job.planes());
    return new Inspection(
        job.grid(),
        file.atlas().cells(),
        hasAnchor(file.problem()),
        job.bytesNeeded(job.planes()),
        sor,
        Machine.availableMemory());
  }

  private static boolean hasAnchor(Problem problem) {
    return !problem.c().equals(Field.Constant.ZERO)
        || !problem.fixed().equals(Field.Constant.NAN)
        || problem.sides().values().stream().anyMatch(Side::anchors);
  }

  @Override
  public Json json() {
    return Json.report()
        .with("cells", IntStream.range(0, grid.dimensions()).mapToObj(grid::cells).toList())
        .with("total_cells", grid.cellCount())
        .with("regions", regions)
        .with(
            "memory",
            new Json().with("multigrid", multigrid).with("sor", sor).with("available", available));
  }

  @Override
  public String summary() {
    String extent =
        IntStream.range(0, grid.dimensions())
            .mapToObj(a ->
                grid.axisName(a)
                    + " from "
                    + Words.number(grid.axis(a).face(0), 10)
                    + " to "
                    + Words.number(grid.axis(a).face(grid.cells(a)), 10))
            .collect(Collectors.joining(", "));
    var cells = new Columns();
    regions.forEach((name, count) -> cells.row(name, Words.count(count, "cell")));
    var memory =
        new Columns()
            .row("multigrid", Words.bytes(multigrid))
            .row("sor", Words.bytes(sor))
            .row("available here", Words.bytes(available));
    return "No faults found.\n"
        + Words.size(grid.box(), grid.dimensions())
        + " = "
        + Words.count(grid.cellCount(), "cell")
        + "; "
        + extent
        + ".\n"
        + (anchored
            ? ""
            : "No side, fixed cell or c anchors u, so a solve needs sources that balance.\n")
        + (regions.isEmpty() ? "" : "\nRegions\n" + cells + "\n")
        + "\nMemory\n"
        + memory
        + (multigrid <= available
            ? ""
            : "\n\nThis machine is too small for "
                + (sor <= available ? "multigrid; use --method sor, or" : "either method; use")
                + " a fleet (sor submit).");
  }
}
