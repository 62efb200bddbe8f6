package org.overrelax.cli;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.FileFault;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sor init}. */
@Command(name = "init", description = "Write a commented problem file to start from.")
final class InitCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Parameters(
      paramLabel = "PROBLEM",
      arity = "0..1",
      description = "A new file. Default: problem.toml.")
  private Path file = Path.of("problem.toml");

  @Override
  public Integer call() throws IOException {
    byte[] starter =
        Resources.toByteArray(Resources.getResource(InitCommand.class, "starter.toml"));
    try {
      Files.write(file, starter, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new BadInputException(file + " exists already; give another name", e);
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be written: " + FileFault.reason(e), e);
    }
    command
        .commandLine()
        .getOut()
        .println("Wrote " + file + ". Edit it, and give it to 'sor check' or 'sor solve'.");
    return Exit.OK;
  }
}
