package org.overrelax.cli.fleet;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.overrelax.core.problem.Words;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Check;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.JobRecord;
import org.overrelax.proto.v1.JobView;
import org.overrelax.proto.v1.Offer;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.server.schedule.Views;

/** The console's text. */
public final class Tables {
  private static final int MAX_CELL = 200;

  private Tables() {}

  public static String jobs(List<JobRecord> jobs) {
    return table(
        "JOB|NAME|CELLS|METHOD|STATUS|NOTE",
        jobs.stream()
            .map(job ->
                List.of(
                    job.getId(),
                    job.getRequest().getName(),
                    job.getCellsList().stream().map(String::valueOf).collect(joining("x")),
                    job.getMethod(),
                    Views.status(job),
                    job.getNote())));
  }

  public static String status(JobView view) {
    JobRecord job = view.getRecord();
    var text = new StringBuilder(jobs(List.of(job)));
    if (view.getHistoryCount() > 0) {
      Check last = view.getHistoryList().getLast();
      text.append(
          "%n%nIteration %,d: error %.1e, goal %.1e; %d recoveries"
              .formatted(
                  last.getIteration(), last.getResidual(), last.getGoal(), job.getRecoveries()));
    }
    if (view.getSlabsCount() > 0) {
      text.append("\n\n").append(slabs(view));
    }
    text.append("\n");
    job.getEventsList().forEach(event -> text.append("\n").append(event));
    return text.toString().stripTrailing();
  }

  private static String slabs(JobView view) {
    return table(
        "SOLVER|PLANES|STAGE|RESIDUAL|ROUND " + view.getRound(),
        view.getSlabsList().stream()
            .map(slab ->
                List.of(
                    slab.getSolver(),
                    slab.getFrom() + "-" + (slab.getTo() - 1),
                    Views.word(slab.getStage().name()),
                    slab.hasResidual() ? "%.1e".formatted(slab.getResidual()) : "",
                    slab.getArrived() ? "waits" : "computes")));
  }

  public static String solvers(FleetView fleet) {
    return table(
            "SOLVER|STATE|JOB|THREADS|MEMORY|DISK|SPEED|RELATIVE|GROUPS|OFFER",
            fleet.getSolversList().stream().map(Tables::row))
        + "%nThe fastest is %.3g times as fast as the slowest.".formatted(fleet.getSpread());
  }

  private static List<?> row(SolverView solver) {
    Offer offer = solver.getOffer();
    return List.of(
        solver.getName(),
        Views.word(solver.getState().name()),
        solver.getJob() == 0 ? "" : solver.getJob(),
        solver.getCapacity().getThreads(),
        Words.bytes(solver.getCapacity().getMemory()),
        Words.bytes(solver.getCapacity().getDisk()),
        "%.3g G/s".formatted(solver.getCapacity().getSpeed() / 1e9),
        "%.3f".formatted(solver.getHeterogeneity()),
        String.join(",", solver.getGroupsList()),
        solver.hasOffer()
            ? "%s: planes %d-%d".formatted(offer.getName(), offer.getFrom(), offer.getTo() - 1)
            : "");
  }

  /** Columns as wide as their widest cell. No cell can hold a control character. */
  static String table(String headings, Stream<? extends List<?>> body) {
    var rows = new ArrayList<List<String>>();
    rows.add(List.of(headings.split("\\|")));
    body.forEach(row ->
        rows.add(
            row.stream().map(cell -> Protocol.plain(String.valueOf(cell), MAX_CELL)).toList()));
    var format = new StringBuilder();
    for (int i = 0; i < rows.getFirst().size(); i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      format.append("%-").append(width + 2).append('s');
    }
    return rows.stream()
        .map(row -> format.toString().formatted(row.toArray()).stripTrailing())
        .collect(joining("\n"));
  }
}
