package org.overrelax.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.overrelax.core.report.Printable;
import org.overrelax.core.toml.ProblemFile;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that reads a problem file and prints its findings, but writes no field. */
abstract class ProblemCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Parameters(paramLabel = "PROBLEM", description = "A problem file; 'sor init' writes one.")
  private Path problem = Path.of("");

  @Option(names = "--json", description = "Print the findings as one JSON object.")
  private boolean json;

  ProblemFile read() {
    return ProblemFile.read(problem);
  }

  void print(Printable findings) {
    command.commandLine().getOut().println(findings.text(json));
  }
}
