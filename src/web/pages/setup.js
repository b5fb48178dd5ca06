// From a plugged-in plotter to a game. Each step starts the job that its own tab would.

import { act, showError } from "./actions.js";
import { get, Problem } from "./api.js";
import { proposeMethod } from "./calibrate.js";
import { showFindings, whenChecked } from "./doctor.js";
import { byId, html, onClick, setText, whenChanged } from "./dom.js";
import { showInvitation } from "./invitation.js";
import { whyBusy } from "./job.js";
import { sentence } from "./text.js";
import { startJob } from "./unfinished.js";

/** @import { Camera, Finding, Status } from "./types.js" */

/** The others wait for the later steps. */
const PLOTTER_CHECKS = ["port", "permissions", "firmware", "power"];

const sources = byId("setup-camera", HTMLSelectElement);

/** @type {Camera | null} */
let camera = null;
/** @type {{source: string, name: string}[] | null} */
let choices = null;

/** @param {Status} status */
export function showSetup(status) {
  const { job, simulated, calibration_problem } = status;
  const findings = (status.findings ?? []).filter(({ check }) => PLOTTER_CHECKS.includes(check));
  showPlotter(findings);
  setText(byId("setup-findings-time"), whenChecked(status));
  showCamera(status.camera);
  setText(byId("setup-busy"), whyBusy(status));
  byId("setup-steps", HTMLFieldSetElement).disabled = Boolean(job);
  sources.disabled = simulated;
  byId("setup-play", HTMLButtonElement).disabled = Boolean(calibration_problem);

  const isSound = findings.length > 0 && findings.every(({ status }) => status !== "failed");
  const steps = { plotter: isSound, camera: Boolean(camera), tablet: !calibration_problem };
  for (const [step, isDone] of Object.entries(steps)) byId(`setup-${step}-done`).hidden = !isDone;
}

/** Listing the webcams starts a program, so it waits until somebody looks. */
export function loadCameras() {
  get("/api/cameras").then(
    (listed) => {
      choices = listed;
      offerCameras();
    },
    (error) => showError(Problem.from(error)),
  );
}

/** @type {(findings: Finding[]) => void} */
const showPlotter = whenChanged((findings) => showFindings(byId("setup-findings"), findings));

/** @type {(camera: Camera | null) => void} */
const showCamera = whenChanged((next) => {
  camera = next;
  offerCameras();
  byId("setup-phone-help").hidden = !camera?.phone;
  showInvitation(byId("setup-phone"), camera?.phone);
});

function offerCameras() {
  const names = new Map([["", "None"]]);
  if (camera) names.set(camera.source, camera.source);
  for (const { source, name } of choices ?? []) names.set(source, sentence(name));
  sources.replaceChildren(...[...names].map(([value, name]) => html("option", { value }, name)));
  sources.value = camera?.source ?? "";
}

onClick("setup-check", () => act("/api/doctor"));
sources.addEventListener("change", () => {
  act("/api/cameras", { source: sources.value || null });
  // It shows the new camera only once the server has it.
  offerCameras();
});
onClick("setup-measure", () => {
  proposeMethod(camera ? "touch" : "jog");
  location.hash = "#calibrate";
});
onClick("setup-play", () => {
  startJob("/api/play");
  location.hash = "#play";
});
