package org.overrelax.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.overrelax.core.toml.ProblemFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that reads a problem file and prints its findings, but writes no field. */
abstract class ProblemCommand implements Callable<Integer> {

  @Parameters(paramLabel = "PROBLEM", description = "A problem file; 'sor init' writes one.")
  private Path problem = Path.of("");

  @Mixin final Printer printer = new Printer();

  ProblemFile read() {
    return ProblemFile.read(problem);
  }
}
