// What the plotter is doing, and how its last job ended.

import { byId, onClick, setText, whenChanged } from "./dom.js";
import { showNotice } from "./notice.js";

/** @import { Ending, Status } from "./types.js" */

const KINDS = {
  game: { doing: "Playing", name: "A game", bad: "Lost" },
  calibration: { doing: "Calibrating", name: "A calibration", bad: "Failed" },
  doctor: { doing: "Checking", name: "A check", bad: "Faults found" },
};
const STATES = { pausing: "Pausing after this word", paused: "Paused", stopping: "Stopping" };
const RESULTS = { done: "Done", stopped: "Stopped", failed: "Failed" };
/** The style sheet has a colour for each result. A job that is done takes the one that it deserves. */
const LOOKS = { good: "done", warning: "stopped", bad: "failed" };

/** @type {(ending: Ending | null) => void} */
const showEnding = whenChanged((ending) => {
  byId("ending").dataset.result = ending ? LOOKS[ending.grade] : "";
  showNotice(byId("ending"), ending);
  byId("dismiss-ending").hidden = !ending;
});

onClick("dismiss-ending", () => {
  showNotice(byId("ending"), null);
  byId("dismiss-ending").hidden = true;
});

/** @param {Status} status */
export function showJob(status) {
  const { job, ending, machine, simulated } = status;
  document.body.dataset.job = job?.kind ?? "none";
  setText(byId("job-state"), describe(status));
  const names = [simulated && "Simulator", machine?.name].filter(Boolean);
  setText(byId("machine-name"), names.join(" · ") || "No plotter is set up");
  showEnding(ending);
}

/** @param {Status} status */
function describe({ job, question, ending }) {
  if (!job) return ending ? nameOf(ending) : "Ready";
  if (question) return "Waiting for you";
  return job.state === "running" ? (KINDS[job.kind]?.doing ?? "Working") : STATES[job.state];
}

/** @param {Ending} ending */
function nameOf({ kind, result, grade }) {
  if (result !== "done" || grade === "good") return RESULTS[result];
  return grade === "bad" ? KINDS[kind].bad : "Done, with a warning";
}

/**
 * Why no job can start now, or nothing if one can.
 * @param {Status} status
 */
export function whyBusy({ job }) {
  return job ? `${KINDS[job.kind]?.name ?? "A job"} has the plotter until it ends.` : "";
}
