package org.overrelax.cli;

import org.overrelax.core.report.Printable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a command's result, for a person or for a program. A mixin. */
final class Printer {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Option(names = "--json", description = "Print the result as one JSON object.")
  private boolean json;

  boolean isJson() {
    return json;
  }

  void print(Printable result) {
    command.commandLine().getOut().println(result.text(json));
  }
}
