package org.overrelax.cli.fleet;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.overrelax.core.problem.Words;
import org.overrelax.core.report.Json;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.v1.Capacity;
import org.overrelax.proto.v1.FleetView;
import org.overrelax.proto.v1.LinkCost;
import org.overrelax.proto.v1.SolverView;

/** The measured links: from each solver to the coordinator, and from each rank to its nearest. */
public record Topology(List<Edge> edges) {
  /** One measured link. */
  public record Edge(String from, String to, LinkCost cost) {
    String latency() {
      return "%.3g ms".formatted(cost.getLatency() * 1e3);
    }

    String bandwidth() {
      return Words.bytes((long) cost.getBandwidth()) + "/s";
    }
  }

  public static Topology of(FleetView fleet) {
    var edges = new ArrayList<Edge>();
    for (SolverView solver : fleet.getSolversList()) {
      Capacity capacity = solver.getCapacity();
      if (capacity.hasLink()) {
        edges.add(new Edge(solver.getName(), "coordinator", capacity.getLink()));
      }
      for (int rank = 0; rank < capacity.getRanksCount(); rank++) {
        for (Capacity.Neighbour near : capacity.getRanks(rank).getNearestList()) {
          edges.add(new Edge(name(solver, rank), name(solver, near.getRank()), near.getLink()));
        }
      }
    }
    return new Topology(edges);
  }

  private static String name(SolverView cluster, int rank) {
    List<Capacity.Rank> ranks = cluster.getCapacity().getRanksList();
    String host = rank >= 0 && rank < ranks.size() ? ranks.get(rank).getHost() : "?";
    return "%s/%d@%s".formatted(cluster.getName(), rank, host);
  }

  public String table() {
    return Tables.table(
        "FROM|TO|LATENCY|BANDWIDTH",
        edges.stream()
            .map(edge -> List.of(edge.from(), edge.to(), edge.latency(), edge.bandwidth())));
  }

  public Json json() {
    return new Json()
        .with(
            "links",
            edges.stream()
                .map(edge ->
                    MessageJson.of(edge.cost()).with("from", edge.from()).with("to", edge.to()))
                .toList());
  }

  public String graphviz() {
    return edges.stream()
        .map(edge ->
            "  %s -> %s [label=\"%s\\n%s\"];\n"
                .formatted(
                    quoted(edge.from()), quoted(edge.to()), edge.latency(), edge.bandwidth()))
        .collect(joining("", "digraph fleet {\n", "}"));
  }

  private static String quoted(String name) {
    return '"' + Protocol.plain(name, 300).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
