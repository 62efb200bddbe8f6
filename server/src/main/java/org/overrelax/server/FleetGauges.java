package org.overrelax.server;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.MultiGauge.Row;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.JobView;
import org.overrelax.proto.v1.SolverView;
import org.overrelax.server.schedule.Views;

/** Gauges read off a snapshot. A label names only a present solver or a running job. */
final class FleetGauges {
  private record Family(MultiGauge gauge, Function<FleetView, Stream<Row<?>>> rows) {}

  private final MeterRegistry meters;
  private final List<Family> families = new ArrayList<>();

  FleetGauges(MeterRegistry meters) {
    this.meters = meters;
    add("solvers", "Solvers by state", FleetGauges::solversByState);
    add(
        "jobs",
        "Jobs that have not ended",
        fleet ->
            Stream.of(
                Row.of(Tags.of("state", "queued"), fleet.getQueued()),
                Row.of(Tags.of("state", "running"), running(fleet).count())));
    add(
        "job.residual",
        "The largest entry of a running job's residual array",
        fleet ->
            running(fleet)
                .filter(job -> job.getHistoryCount() > 0)
                .map(job -> Row.of(tags(job), job.getHistoryList().getLast().getResidual())));
    add(
        "job.iteration",
        "How far a running job has come",
        fleet ->
            running(fleet)
                .filter(job -> job.getHistoryCount() > 0)
                .map(job -> Row.of(tags(job), job.getHistoryList().getLast().getIteration())));
    add(
        "solver.speed",
        "Cell updates a second, as a solver measured on joining",
        fleet -> solvers(fleet).map(s -> Row.of(tags(s), s.getCapacity().getSpeed())));
    add(
        "solver.latency.seconds",
        "The time of a round with no payload",
        fleet -> solvers(fleet).map(s -> Row.of(tags(s), s.getCapacity().getLink().getLatency())));
    add(
        "solver.time.seconds",
        "A solver's time in the jobs that it has finished",
        fleet -> solvers(fleet).flatMap(FleetGauges::timeSplit));
  }

  void update(FleetView fleet) {
    for (Family family : families) {
      family.gauge().register(family.rows().apply(fleet).toList(), true);
    }
  }

  private void add(String name, String description, Function<FleetView, Stream<Row<?>>> rows) {
    var gauge = MultiGauge.builder("overrelax." + name).description(description).register(meters);
    families.add(new Family(gauge, rows));
  }

  private static Stream<Row<?>> solversByState(FleetView fleet) {
    return EnumSet.complementOf(EnumSet.of(SolverView.State.UNRECOGNIZED)).stream()
        .map(state ->
            Row.of(
                Tags.of("state", Views.word(state.name())),
                solvers(fleet).filter(solver -> solver.getState() == state).count()));
  }

  private static Stream<Row<?>> timeSplit(SolverView solver) {
    return Stream.of(
        Row.of(tags(solver).and("on", "compute"), solver.getSeconds().getCompute()),
        Row.of(tags(solver).and("on", "communication"), solver.getSeconds().getCommunication()),
        Row.of(tags(solver).and("on", "idle"), solver.getSeconds().getIdle()));
  }

  private static Stream<SolverView> solvers(FleetView fleet) {
    return fleet.getSolversList().stream();
  }

  private static Stream<JobView> running(FleetView fleet) {
    return fleet.getJobsList().stream().filter(job -> job.getSlabsCount() > 0);
  }

  private static Tags tags(SolverView solver) {
    return Tags.of("solver", solver.getName());
  }

  private static Tags tags(JobView job) {
    return Tags.of("id", Long.toString(job.getRecord().getId()));
  }
}
