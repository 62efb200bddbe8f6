// The list of jobs, and one job in full.
import { bar, faint, figures, html, legend, table, tag } from "./dom.js";
import { count, duration, error, word } from "./format.js";
import { get } from "./get.js";
import { plot } from "./plot.js";
import { pace, roundPanes, slabBar } from "./round.js";

const EVENTS_SHOWN = 4;
const COLOURS = { running: "blue", converged: "green", failed: "red", diverged: "red", stalled: "amber", "iteration-limit": "amber" };

const hasResult = (record) => record.state === "STATE_FINISHED";
const historyOf = (job) => (hasResult(job.record) ? job.record.ending.history : job.history);
const latest = (job) =>
  hasResult(job.record)
    ? { iteration: job.record.ending.iterations, residual: job.record.ending.residual }
    : job.history.at(-1);
const grid = (record) => record.cells.map(count).join(" × ");

function state(record) {
  const text = hasResult(record) ? record.ending.status : word(record.state);
  return tag(text, COLOURS[text]);
}

function elapsed({ startedMillis, finishedMillis }, now) {
  return duration(Number(startedMillis) && ((Number(finishedMillis) || now) - startedMillis) / 1000);
}

export const TIME_LEGEND = { blue: "compute", amber: "communication", grey: "idle" };

export function timeSplit({ compute = 0, communication = 0, idle = 0 } = {}) {
  const all = compute + communication + idle;
  return [bar({ blue: compute / all, amber: communication / all, grey: idle / all }), duration(all)];
}

export function jobList(jobs, now) {
  return [
    html("h2", {}, "Jobs"),
    jobs.length === 0 ? faint("No jobs yet. Send one with sor submit.") : table(jobs, {
      Job: ({ record }) => html("a", { href: `#${record.id}` }, `${record.id} · ${record.request.name}`),
      State: ({ record }) => state(record),
      Cells: ({ record }) => grid(record),
      Method: ({ record }) => record.method,
      Iteration: (job) => latest(job) && count(latest(job).iteration),
      Error: (job) => latest(job) && error(latest(job).residual),
      Time: ({ record }) => elapsed(record, now),
      Note: ({ record }) => faint(record.note),
    }),
  ];
}

// Kept between redraws, so that a picture is fetched once and does not flicker.
let pictured = {};

async function showPicture(id, figure) {
  const response = await get(`jobs/${id}.png`);
  if (!response) return figure.append(faint("The coordinator does not hold all of this result."));
  const source = URL.createObjectURL(await response.blob());
  const image = html("img", { src: source, alt: `The solution of job ${id}` });
  image.addEventListener("load", () => URL.revokeObjectURL(source));
  figure.append(image, faint(response.headers.get("Caption")));
}

function resultPane({ id }) {
  if (pictured.id !== id) {
    pictured = { id, figure: html("figure", {}, html("h3", {}, "Result")) };
    showPicture(id, pictured.figure);
  }
  return pictured.figure;
}

/** The latest events, each of which starts with its instant. */
function eventsPane({ events }) {
  return html("div", {}, html("h3", {}, "Events"), html("div", { class: "events" },
    events.slice(-EVENTS_SHOWN).reverse().map((event) => {
      const [instant] = event.split(" ", 1);
      return [faint(new Date(instant).toLocaleTimeString("en-GB")), html("span", {}, event.slice(instant.length))];
    })));
}

function sharesPane(shares) {
  const working = shares.filter((share) => share.to > share.from);
  return html("div", { class: "panes" }, html("div", {},
    html("h3", {}, "Slabs"),
    slabBar(working.map((share) => ({ ...share, solver: share.name }))),
    table(shares, {
      Solver: (share) => share.name,
      Planes: (share) => share.leftOut || `${count(share.from)} – ${count(share.to - 1)}`,
      Time: (share) => timeSplit(share.seconds),
    }),
    legend(TIME_LEGEND)));
}

export function jobDetail(job, now) {
  const { record, slabs } = job;
  const note = [record.note, pace(job)].join(" ").trim();
  return [
    html("h2", {}, `Job ${record.id} · ${record.request.name}`, state(record)),
    html("dl", {}, figures({
      Cells: grid(record),
      Method: record.method,
      Iteration: latest(job) && count(latest(job).iteration),
      "Estimated error": latest(job) && error(latest(job).residual),
      Time: elapsed(record, now),
      "Checkpoint at": !hasResult(record) && record.checkpoint && count(record.checkpoint.iteration),
      Recoveries: count(record.recoveries),
    })),
    note && html("p", { class: "note" }, note),
    html("div", { class: "panes" },
      html("figure", { class: "wide" }, html("h3", {}, "Estimated error by iteration"), plot(historyOf(job))),
      hasResult(record) ? resultPane(record) : eventsPane(record)),
    slabs.length > 0 ? roundPanes(slabs) : record.shares.length > 0 && sharesPane(record.shares),
  ];
}
