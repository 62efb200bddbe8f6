package org.overrelax.cli;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.OptionalInt;
import org.overrelax.cli.fleet.JobLostException;
import org.overrelax.core.report.Json;
import org.overrelax.server.schedule.Views;
import picocli.CommandLine;

/** Tells the user of a coordinator's refusal, or of a job that ended with no solution. */
final class FleetFaults {
  private FleetFaults() {}

  /** The exit status, if the fault was one of those. */
  static OptionalInt explain(Exception fault, CommandLine line) {
    if (fault instanceof StatusRuntimeException refusal) {
      Status status = refusal.getStatus();
      line.getErr()
          .println("sor: " + (status.getDescription() == null ? status : status.getDescription()));
      boolean badInput =
          status.getCode() == Status.Code.INVALID_ARGUMENT
              || status.getCode() == Status.Code.NOT_FOUND;
      return OptionalInt.of(badInput ? Exit.BAD_INPUT : Exit.FAILURE);
    }
    if (fault instanceof JobLostException lost) {
      line.getErr().println("sor: " + lost.getMessage());
      if (line.getParseResult().hasMatchedOption("--json")) {
        line.getOut()
            .println(
                Json.report()
                    .with(
                        "status",
                        lost.record().hasEnding() ? "failed" : Views.status(lost.record()))
                    .with("job", lost.record().getId())
                    .with("error", lost.getMessage())
                    .with("sha256", null)
                    .with("recoveries", lost.record().getRecoveries()));
      }
      return OptionalInt.of(Exit.FAILURE);
    }
    return OptionalInt.empty();
  }
}
