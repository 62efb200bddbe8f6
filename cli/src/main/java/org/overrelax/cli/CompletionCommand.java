package org.overrelax.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code sor completion}. */
@Command(name = "completion", description = "Print a completion script for bash or zsh.")
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("sor", Sor.commandLine()));
  }
}
