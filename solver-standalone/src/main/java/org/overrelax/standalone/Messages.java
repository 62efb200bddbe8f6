package org.overrelax.standalone;

import java.util.Arrays;
import java.util.LinkedHashMap;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.job.Outcome;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Status;
import org.overrelax.core.job.Timing;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.Check;
import org.overrelax.proto.v1.Ending;
import org.overrelax.proto.v1.LinkCost;
import org.overrelax.proto.v1.Seconds;

/** Converts between the core's records and the protocol's messages. */
public final class Messages {
  private Messages() {}

  public static Check encode(Progress progress) {
    return Check.newBuilder()
        .setIteration(progress.iteration())
        .setResidual(progress.residual())
        .setGoal(progress.goal())
        .build();
  }

  public static Progress decode(Check check) {
    return new Progress(check.getIteration(), check.getResidual(), check.getGoal());
  }

  public static LinkCost encode(Link link) {
    return LinkCost.newBuilder().setLatency(link.latency()).setBandwidth(link.bandwidth()).build();
  }

  public static Link decode(LinkCost link) {
    return new Link(link.getLatency(), link.getBandwidth());
  }

  public static Seconds encode(Timing timing) {
    return Seconds.newBuilder()
        .setRead(timing.read())
        .setSetup(timing.setup())
        .setSolve(timing.solve())
        .setCompute(timing.compute())
        .setCommunication(timing.communication())
        .setIdle(timing.idle())
        .build();
  }

  public static Timing decode(Seconds seconds) {
    return new Timing(
        seconds.getRead(),
        seconds.getSetup(),
        seconds.getSolve(),
        seconds.getCompute(),
        seconds.getCommunication(),
        seconds.getIdle());
  }

  public static Ending encode(Outcome outcome) {
    var ending =
        Ending.newBuilder()
            .setStatus(outcome.status().key())
            .setIterations(outcome.iterations())
            .setResidual(outcome.residual())
            .setOmega(outcome.omega())
            .setFlowFromSides(outcome.budget().sides())
            .setFlowFromFixedCells(outcome.budget().fixedCells())
            .setFlowFromSources(outcome.budget().sources())
            .setFlowFromAbsorption(outcome.budget().absorption())
            .setDissipation(outcome.budget().dissipation())
            .setFreeCells(outcome.cells().free())
            .setUndeterminedCells(outcome.cells().undetermined())
            .setSpanningCells(outcome.cells().spanning());
    outcome.history().forEach(progress -> ending.addHistory(encode(progress)));
    outcome.flux().forEach((name, flow) -> ending.addFluxBuilder().setName(name).setFlow(flow));
    return ending.build();
  }

  public static Outcome decode(Ending ending) {
    var flux = new LinkedHashMap<String, Double>();
    ending.getFluxList().forEach(entry -> flux.put(entry.getName(), entry.getFlow()));
    return new Outcome(
        Arrays.stream(Status.values())
            .filter(status -> status.key().equals(ending.getStatus()))
            .findAny()
            .orElse(Status.FAILED),
        ending.getIterations(),
        ending.getResidual(),
        ending.getOmega(),
        ending.getHistoryList().stream().map(Messages::decode).toList(),
        flux,
        new Outcome.Budget(
            ending.getFlowFromSides(),
            ending.getFlowFromFixedCells(),
            ending.getFlowFromSources(),
            ending.getFlowFromAbsorption(),
            ending.getDissipation()),
        new Outcome.Census(
            ending.getFreeCells(), ending.getUndeterminedCells(), ending.getSpanningCells()));
  }

  static Capacity.Builder encode(Crew.Resources resources) {
    var capacity =
        Capacity.newBuilder().setThreads(resources.threads()).setMemory(resources.memory());
    for (Crew.Rank rank : resources.ranks()) {
      Capacity.Rank.Builder encoded = capacity.addRanksBuilder().setHost(rank.host());
      for (Crew.Neighbour near : rank.nearest()) {
        encoded.addNearestBuilder().setRank(near.rank()).setLink(encode(near.link()));
      }
    }
    return capacity;
  }
}
