package org.overrelax.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.cli.fleet.FleetEngine;
import org.overrelax.core.job.Engine;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.report.Json;
import org.overrelax.core.toml.ProblemFile;
import org.overrelax.proto.v1.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sor submit}. */
@Command(name = "submit", description = "Solve a problem file on a fleet.")
final class SubmitCommand implements Callable<Integer> {

  @Parameters(paramLabel = "PROBLEM", description = "A problem file.")
  private Path problem = Path.of("");

  @Mixin private final FleetOptions fleet = new FleetOptions();
  @Mixin private final Delivery delivery = new Delivery();
  @Mixin private final JobOptions job = new JobOptions();

  @Option(names = "--detach", description = "Print the job's number once it is queued, and exit.")
  private boolean detach;

  @Option(names = "--after", paramLabel = "JOB", description = "Start when this job has converged.")
  private long after;

  @Option(
      names = "--result-as",
      paramLabel = "k|c|f|fixed|guess",
      description = "Use that job's result as this field. Repeatable.")
  private List<String> resultAs = new ArrayList<>();

  @Option(
      names = "--pin",
      paramLabel = "OFFER",
      description = "Take some planes from a solver's offer, and leave them there. Repeatable.")
  private List<String> pins = new ArrayList<>();

  @Override
  public Integer call() {
    if (detach && delivery.hasFiles()) {
      throw new BadInputException("a detached job writes no files; give --out to 'sor fetch'");
    }
    var request =
        Request.newBuilder()
            .setName(String.valueOf(problem.getFileName()))
            .setAfter(after)
            .addAllResultAs(resultAs);
    try (FleetClient client = fleet.operator.client()) {
      if (!pins.isEmpty()) {
        request.addAllPins(FleetEngine.offers(client.reached(), pins));
      }
      FleetEngine engine = fleet.engine(client, request);
      if (detach) {
        long id = engine.submit(ProblemFile.read(problem).problem(), job.options());
        delivery.printer.print(
            new Answer(Json.report().with("status", "queued").with("job", id), Long.toString(id)));
        return Exit.OK;
      }
      return resultAs.isEmpty()
          ? delivery.solve(problem, job.options(), ProgressBar.around(engine))
          : solveChained(ProgressBar.around(engine));
    }
  }

  /** The file's own fields are not those solved with, so no output may show them. */
  private int solveChained(Engine engine) {
    var file = ProblemFile.read(problem);
    delivery.outputs().requireFit(file.problem().grid(), file.inputs());
    try (var result = engine.solve(file.problem(), job.options(), _ -> {})) {
      return delivery.deliver(result);
    }
  }
}
