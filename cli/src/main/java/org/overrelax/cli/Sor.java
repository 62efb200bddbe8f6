package org.overrelax.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.mpi.binding.MpiException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code sor} command. */
@Command(
    name = "sor",
    description = "Solves -div(k grad u) + c u = f on large grids, on one machine or a fleet.",
    version = "Overrelax 0.1.0",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Sor {
  /** In the order that the help lists them. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          // On this machine
          InitCommand.class,
          CheckCommand.class,
          SolveCommand.class,
          TortuosityCommand.class,
          CapacitanceCommand.class,
          // On a fleet
          CoordinatorCommand.class,
          SolverCommand.class,
          MpiSolverCommand.class,
          SpawnCommand.class,
          SubmitCommand.class,
          ConsoleCommand.Jobs.class,
          ConsoleCommand.JobStatus.class,
          FetchCommand.class,
          ConsoleCommand.Cancel.class,
          ConsoleCommand.Remove.class,
          ConsoleCommand.Solvers.class,
          ConsoleCommand.Links.class,
          ConsoleCommand.Group.class,
          ConsoleCommand.Drain.class,
          ConsoleCommand.Halt.class,
          ConsoleCommand.Rotate.class,
          CompletionCommand.class);

  private Sor() {}

  public static void main(String[] args) {
    // Reports and messages show numbers as problem files spell them.
    Locale.setDefault(Locale.ROOT);
    try {
      int status = commandLine(args).execute(args);
      if (System.out.checkError()) {
        System.err.println("sor: standard output could not be written");
        status = Exit.FAILURE;
      }
      System.exit(status);
    } catch (OutOfMemoryError e) {
      System.err.println(
          "sor: out of memory ("
              + e.getMessage()
              + "). Use fewer cells, --method sor, or a fleet (sor submit)");
      System.exit(Exit.FAILURE);
    }
  }

  /** A command line that can execute these arguments. */
  static CommandLine commandLine(String... args) {
    // Picocli inspects every command it is given, which a short job would notice.
    var named =
        COMMANDS.stream()
            .filter(c -> args.length > 0 && c.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    var line = new CommandLine(new Sor());
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    if (named.isEmpty()) {
      line.addSubcommand(HelpCommand.class);
    }
    return Arguments.registerWith(line)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Sor::explainUsage)
        .setExecutionExceptionHandler(Sor::explainFailure);
  }

  private static int explainUsage(ParameterException fault, String[] args) {
    if (MpiOptions.isFollower()) {
      return Exit.OK; // Failing first would have mpirun end rank 0 before it has explained.
    }
    CommandLine line = fault.getCommandLine();
    if (args.length == 0) {
      line.usage(line.getErr());
      return Exit.BAD_INPUT;
    }
    line.getErr().println("sor: " + fault.getMessage());
    UnmatchedArgumentException.printSuggestions(fault, line.getErr());
    line.getErr().printf("See '%s --help'.%n", line.getCommandSpec().qualifiedName());
    return Exit.BAD_INPUT;
  }

  /** Faults of the input or the surroundings get one line. Any other is a bug, and gets a trace. */
  private static int explainFailure(Exception fault, CommandLine line, ParseResult parsed) {
    var explained = FleetFaults.explain(fault, line);
    if (explained.isPresent()) {
      return explained.getAsInt();
    }
    if (fault instanceof BadInputException
        || fault instanceof MpiException
        || fault instanceof IOException
        || fault instanceof UncheckedIOException) {
      line.getErr().println("sor: " + fault.getMessage());
    } else {
      fault.printStackTrace(line.getErr());
    }
    return fault instanceof BadInputException ? Exit.BAD_INPUT : Exit.FAILURE;
  }
}
