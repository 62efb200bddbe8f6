// Polls the coordinator's state, and redraws the parts of the page that it has changed.
import { figures, present, tag } from "./dom.js";
import { count, scaled } from "./format.js";
import { get } from "./get.js";
import { jobDetail, jobList } from "./jobs.js";
import { solverList } from "./solvers.js";

const POLL_MILLIS = 1000;
const ORDER = ["STATE_RUNNING", "STATE_QUEUED", "STATE_UPLOADING"];

let fleet = { solvers: [], jobs: [] };
let now = 0;
const drawnFrom = new Map();

/** Leaves a part alone if its data are as they were, which keeps a selection or the focus in it. */
function draw(id, data, contents) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(id) !== key) {
    drawnFrom.set(id, key);
    document.getElementById(id).replaceChildren(...present([contents()]));
  }
}

/** Running jobs, then the queue in its order, then those that have ended, latest first. */
function inOrder(jobs) {
  const inState = (state) => jobs.filter((job) => job.record.state === state);
  const ended = jobs.filter((job) => !ORDER.includes(job.record.state));
  return [...ORDER.flatMap(inState), ...ended.sort((a, b) => b.record.finishedMillis - a.record.finishedMillis)];
}

function totals({ solvers, jobs, spread, queued = 0 }) {
  const sum = (figure) => solvers.reduce((total, solver) => total + Number(solver.capacity?.[figure] ?? 0), 0);
  return {
    Solvers: count(solvers.length),
    Threads: count(sum("threads")),
    "Cell updates": scaled(sum("speed"), "/s"),
    "Fastest to slowest": solvers.length > 1 && spread > 0 && `${Number(spread).toFixed(1)} : 1`,
    Running: count(jobs.filter((job) => job.record.state === "STATE_RUNNING").length),
    Queued: count(queued),
  };
}

function redraw() {
  const jobs = inOrder(fleet.jobs);
  const shown = jobs.find((job) => `#${job.record.id}` === location.hash) ?? jobs[0];
  draw("totals", totals(fleet), () => figures(totals(fleet)));
  draw("job", shown ?? null, () => shown && jobDetail(shown, now));
  draw("jobs", jobs, () => jobList(jobs, now));
  draw("solvers", fleet.solvers, () => solverList(fleet.solvers));
}

async function poll() {
  const response = await get("status.json");
  const state = await response?.json().catch(() => null);
  const live = Boolean(state);
  if (live) {
    fleet = state;
    // Jobs' times are by the coordinator's clock, which may differ from this machine's.
    now = Date.parse(response.headers.get("Date"));
  }
  setTimeout(poll, POLL_MILLIS);
  document.body.classList.toggle("stale", !live);
  draw("connection", live, () => (live ? tag("live", "green") : tag("the coordinator does not answer", "red")));
  redraw();
}

addEventListener("hashchange", redraw);
poll();
