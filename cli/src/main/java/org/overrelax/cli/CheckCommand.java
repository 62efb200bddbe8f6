package org.overrelax.cli;

import org.overrelax.core.analysis.Inspection;
import picocli.CommandLine.Command;

/** {@code sor check}. */
@Command(name = "check", description = "Check a problem file and show its size, without solving.")
final class CheckCommand extends ProblemCommand {
  @Override
  public Integer call() {
    printer.print(Inspection.of(read()));
    return Exit.OK;
  }
}
