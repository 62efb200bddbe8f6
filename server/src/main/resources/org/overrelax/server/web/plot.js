// The convergence plot: the estimated error, on a logarithmic scale, against the iteration.
import { faint, svg } from "./dom.js";
import { count } from "./format.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM, MARGIN] = [800, 240, 42, 22, 8];
const isDrawable = (value) => value > 0 && Number.isFinite(Number(value));

/** About five round numbers from `from` to `to`, none closer than 1. */
function ticks(from, to) {
  const rough = Math.max(1, (to - from) / 6);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((m) => m * power).find((candidate) => candidate >= rough);
  const all = [];
  for (let tick = Math.ceil(from / step) * step; tick <= to; tick += step) all.push(tick + 0);
  return all;
}

export function plot(history) {
  const checks = history.filter((check) => isDrawable(check.residual));
  if (checks.length === 0) return faint("No convergence check has measured an error.");
  const last = checks.at(-1);
  const decades = [...checks.map((check) => check.residual), last.goal].filter(isDrawable).map(Math.log10);
  const low = Math.floor(Math.min(...decades));
  const high = Math.floor(Math.max(...decades)) + 1;
  const x = (iteration) => LEFT + ((WIDTH - LEFT - MARGIN) * iteration) / Math.max(1, last.iteration);
  const y = (decade) => MARGIN + ((HEIGHT - BOTTOM - MARGIN) * (high - decade)) / (high - low);
  const point = (check) => [x(check.iteration), y(Math.log10(check.residual))];
  const curve = checks.map(point).join(" ");
  const across = (kind, decade) =>
    svg("line", { class: kind, x1: LEFT, x2: WIDTH - MARGIN, y1: y(decade), y2: y(decade) });

  return svg("svg", { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Convergence" },
    ticks(low, high).map((decade) => [
      across("rule", decade),
      svg("text", { x: LEFT - 6, y: y(decade) + 4, "text-anchor": "end" }, `1e${decade}`),
    ]),
    ticks(0, last.iteration).map((iteration) =>
      svg("text", { x: x(iteration), y: HEIGHT - 4, "text-anchor": "middle" }, count(iteration))),
    isDrawable(last.goal) && [
      across("goal", Math.log10(last.goal)),
      svg("text", { x: LEFT + 6, y: y(Math.log10(last.goal)) - 5 }, "goal"),
    ],
    svg("polygon", { class: "area", points: `${x(checks[0].iteration)},${y(low)} ${curve} ${x(last.iteration)},${y(low)}` }),
    svg("polyline", { class: "curve", points: curve }),
    svg("circle", { class: "fill-blue", r: 3.5, cx: point(last)[0], cy: point(last)[1] }));
}
