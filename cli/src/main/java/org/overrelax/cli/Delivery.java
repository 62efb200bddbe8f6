package org.overrelax.cli;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.Result;
import org.overrelax.core.report.Fingerprint;
import org.overrelax.core.report.Report;
import org.overrelax.core.sample.Probe;
import org.overrelax.core.sample.Specimen;
import org.overrelax.core.toml.ProblemFile;
import org.overrelax.core.write.Outputs;
import org.overrelax.core.write.Subject;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Takes a job to its output files, report and exit status, whatever solves it. A mixin. */
final class Delivery {
  @Mixin final Printer printer = new Printer();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write the solution to a file ending in npy, vtk, vti, vtr, tif, csv or png. Repeatable.")
  private List<Path> files = new ArrayList<>();

  boolean hasFiles() {
    return !files.isEmpty();
  }

  /** Throws BadInputException if a file could not be written. */
  Outputs outputs() {
    return new Outputs(files);
  }

  /** Reads a problem file, solves it, writes and reports. Returns the exit status. */
  int solve(Path problemFile, Options options, Engine engine) {
    Outputs outputs = outputs();
    var opening = Stopwatch.createStarted();
    var file = ProblemFile.read(problemFile);
    opening.stop();
    outputs.requireFit(file.problem().grid(), file.inputs());
    try (Result result = engine.solve(file.problem(), options, _ -> {})) {
      var specimen = Specimen.of(result, file.problem());
      var probes = Maps.transformValues(file.probes(), point -> Probe.at(specimen, point));
      return deliver(
          result,
          Subject.of(result, file.problem(), file.yDown()),
          outputs,
          probes,
          seconds(opening));
    }
  }

  /** Writes and reports a job that was solved earlier. The caller closes the result. */
  int deliver(Result result) {
    return deliver(result, Subject.of(result), outputs(), Map.of(), 0);
  }

  private int deliver(
      Result result, Subject subject, Outputs outputs, Map<String, Double> probes, double opening) {
    var writing = Stopwatch.createStarted();
    // Only the JSON report shows the hash. It is worked out while the files are written.
    var hash = CompletableFuture.supplyAsync(() -> printer.isJson() ? Fingerprint.of(result) : "");
    try {
      outputs.write(subject);
    } finally {
      // A full disk should not cost the figures too.
      printer.print(new Report(result, probes, hash.join(), opening, seconds(writing)));
    }
    return Exit.of(result.outcome().status());
  }

  private static double seconds(Stopwatch watch) {
    return (double) watch.elapsed().toNanos() / 1e9;
  }
}
