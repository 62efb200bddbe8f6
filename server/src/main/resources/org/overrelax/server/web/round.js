// A running job's round: its slabs, residual array and status matrix, and who waits for whom.
import { bar, html, legend, svg, table, tag } from "./dom.js";
import { count, duration, error, names, word } from "./format.js";

const isSolving = (slab) => slab.stage === "STAGE_SOLVING";

/** The slabs that the others are waiting for. */
function awaited(slabs) {
  return slabs.some((slab) => slab.arrived) ? slabs.filter((slab) => !slab.arrived) : [];
}

/** Says at a glance why the job is no faster. */
export function pace({ slabs, round }) {
  if (slabs.length < 2) return "";
  const late = awaited(slabs).map((slab) => slab.solver);
  const early = slabs.filter((slab) => slab.arrived).map((slab) => slab.solver);
  const busiest = slabs.reduce((a, b) => (b.busySeconds > a.busySeconds ? b : a));
  const now = late.length > 0
    ? `${names(early)} ${early.length > 1 ? "are" : "is"} waiting for ${names(late)}`
    : "no solver is waiting for another";
  const overall = busiest.busySeconds > 0 ? ` So far ${busiest.solver} has computed longest.` : "";
  return `In round ${count(round)}, ${now}.${overall}`;
}

export function slabBar(shares, isLate = () => false) {
  return html("div", { class: "slabs" }, shares.map((share) =>
    html("span", {
      class: isLate(share) ? "fill-amber" : "fill-blue",
      title: `${share.solver}: planes ${share.from} to ${share.to - 1}`,
      style: { flexGrow: share.to - share.from },
    }, share.solver)));
}

function matrix(slabs) {
  const [size, edge] = [136, 14];
  const cell = size / slabs.length;
  const square = (kind, row, column, ...children) =>
    svg("rect", { class: kind, x: column * cell, y: row * cell, width: cell, height: cell }, children);
  const lines = slabs.map((_, i) => `M${i * cell} 0V${size}M0 ${i * cell}H${size}`).join("");
  return svg("svg", { class: "matrix", viewBox: `${-edge} ${-edge} ${size + edge} ${size + edge}`, role: "img", "aria-label": "Status matrix" },
    svg("rect", { class: "fill-line", width: size, height: size }),
    slabs.map((slab, from) => slab.received.map((to) =>
      square("fill-blue", from, to, svg("title", {}, `${slab.solver} to ${slabs[to].solver}`)))),
    svg("path", { d: lines, "stroke-width": cell / 16 }),
    cell >= 13 && slabs.map((_, i) => [
      svg("text", { x: (i + 0.5) * cell, y: -4, "text-anchor": "middle" }, String(i)),
      svg("text", { x: -4, y: (i + 0.5) * cell + 4, "text-anchor": "end" }, String(i)),
    ]));
}

function activity(slab, late) {
  if (!isSolving(slab)) return tag(word(slab.stage));
  if (late.includes(slab)) return tag("awaited", "amber");
  return slab.arrived ? tag("waiting") : tag("computing", "blue");
}

export function roundPanes(slabs) {
  const late = awaited(slabs);
  const longest = Math.max(...slabs.map((slab) => slab.busySeconds));
  return html("div", { class: "panes" },
    html("div", { class: "wide" },
      html("h3", {}, "Slabs and the residual array"),
      slabBar(slabs, (slab) => late.includes(slab)),
      table(slabs, {
        "#": (_, index) => String(index),
        Solver: (slab) => slab.solver,
        Planes: (slab) => `${count(slab.from)} – ${count(slab.to - 1)}`,
        Residual: (slab) => error(slab.residual),
        Computed: (slab) => [bar({ blue: slab.busySeconds / longest }), duration(slab.busySeconds)],
        "This round": (slab) => activity(slab, late),
      })),
    html("figure", {},
      html("h3", {}, "Status matrix: from row to column"),
      matrix(slabs),
      legend({ blue: "received: a file is parked", line: "sent" })));
}
