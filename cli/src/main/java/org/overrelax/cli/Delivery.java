package org.overrelax.cli;

import com.google.common.base.Stopwatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Result;
import org.overrelax.core.report.Fingerprint;
import org.overrelax.core.report.Report;
import org.overrelax.core.toml.ProblemFile;
import org.overrelax.core.write.Outputs;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Takes a job to its output files, report and exit status, whatever solves it. A mixin. */
final class Delivery {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the solution as .npy, .vtk, .tif, .csv or .png. Repeatable.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--json", description = "Print the report as one JSON object.")
  private boolean json;

  boolean json() {
    return json;
  }

  /** Reads a problem file, solves it, writes and reports. Returns the exit status. */
  int solve(Path problemFile, Options options, Engine engine) {
    var outputs = new Outputs(files);
    var opening = Stopwatch.createStarted();
    var source = ProblemFile.read(problemFile);
    opening.stop();
    try (Result result = ProgressBar.around(engine).solve(source.problem(), options, _ -> {})) {
      return deliver(result, Optional.of(source), outputs, seconds(opening));
    }
  }

  /** Writes and reports a job that was solved earlier. The caller closes the result. */
  int deliver(Result result) {
    return deliver(result, Optional.empty(), new Outputs(files), 0);
  }

  private int deliver(
      Result result, Optional<ProblemFile> source, Outputs outputs, double opening) {
    var writing = Stopwatch.createStarted();
    outputs.write(result, source);
    var report = new Report(result, Fingerprint.of(result), opening, seconds(writing));
    command.commandLine().getOut().println(json ? report.json() : report.summary());
    return Exit.of(result.outcome().status());
  }

  private static double seconds(Stopwatch watch) {
    return (double) watch.elapsed().toNanos() / 1e9;
  }
}
