package org.overrelax.cli;

import java.util.concurrent.Callable;
import org.overrelax.cli.fleet.FleetClient;
import org.overrelax.cli.fleet.FleetEngine;
import org.overrelax.core.job.Result;
import org.overrelax.proto.v1.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sor fetch}. */
@Command(name = "fetch", description = "Wait for a job, then write and report its result.")
final class FetchCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "The job's number.")
  private long job;

  @Mixin private final OperatorOptions operator = new OperatorOptions();
  @Mixin private final Delivery delivery = new Delivery();

  @Override
  public Integer call() {
    var _ = delivery.outputs();
    try (FleetClient client = operator.client()) {
      var engine =
          new FleetEngine(client.reached(), Request.getDefaultInstance(), System.err::println);
      try (Result result = client.fetch(engine.follow(job, _ -> {}))) {
        return delivery.deliver(result);
      }
    }
  }
}
