package org.overrelax.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sor solve}. */
@Command(name = "solve", description = "Solve a problem file.")
final class SolveCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PROBLEM", description = "A problem file; 'sor init' writes one.")
  private Path problem = Path.of("");

  @Mixin private final Delivery delivery = new Delivery();
  @Mixin private final JobOptions job = new JobOptions();
  @Mixin private final EngineOptions engines = new EngineOptions();

  @Override
  public Integer call() {
    return engines.run(job, engine -> delivery.solve(problem, job.options(), engine));
  }
}
