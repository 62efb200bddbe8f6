// The fleet: each solver, its link to the coordinator and where its time has gone.
import { bar, faint, html, legend, table, tag } from "./dom.js";
import { count, duration, scaled, word } from "./format.js";
import { TIME_LEGEND, timeSplit } from "./jobs.js";

const COLOURS = { working: "blue", idle: "green", leaving: "amber", unreachable: "red" };

function state(solver) {
  const text = word(solver.state);
  return tag(Number(solver.job) ? `${text}, job ${solver.job}` : text, COLOURS[text]);
}

const size = ({ threads, ranks }) =>
  [count(threads), ranks.length > 0 && faint(` on ${count(ranks.length)} ranks`)];

const link = (cost) => cost && `${duration(cost.latency)}, ${scaled(cost.bandwidth, "B/s")}`;

export function solverList(solvers) {
  return [
    html("h2", {}, "Solvers"),
    solvers.length === 0 ? faint("No solver has joined. Start one with sor solver --join solver.token.") : [
      table(solvers, {
        Name: (solver) => [solver.name, faint(" ", solver.groups.join(", "))],
        Host: (solver) => solver.host,
        State: state,
        Threads: ({ capacity }) => capacity && size(capacity),
        "Free memory": ({ capacity }) => scaled(capacity?.memory, "B"),
        "Cell updates": (solver) => [bar({ blue: solver.heterogeneity }), scaled(solver.capacity?.speed, "/s")],
        Link: ({ capacity }) => link(capacity?.link),
        "Time in past jobs": (solver) => timeSplit(solver.seconds),
      }),
      legend(TIME_LEGEND),
    ],
  ];
}
