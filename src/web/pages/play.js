// Starting and holding a game.

import { act } from "./actions.js";
import { byId, onClick, onSubmit, setText, whenChanged } from "./dom.js";
import { whyBusy } from "./job.js";
import { showNotice } from "./notice.js";
import { lettersOf } from "./rows.js";

/** @import { Remark, Status } from "./types.js" */

const hard = byId("play-hard", HTMLInputElement);
const opener = byId("play-opener", HTMLInputElement);
const secret = byId("play-answer", HTMLInputElement);
const colours = byId("play-colours", HTMLSelectElement);
const [pause, resume] = [byId("pause", HTMLButtonElement), byId("resume")];

/** @type {(hasCamera: boolean) => void} */
const offerCamera = whenChanged((hasCamera) => {
  byId("colours-by-camera", HTMLOptionElement).disabled = !hasCamera;
  colours.value = hasCamera ? "camera" : "tiles";
});

/** @type {(problem: Remark | null) => void} */
const showCalibrationProblem = whenChanged((problem) => {
  byId("needs-calibration").hidden = !problem;
  // Its help is for the command line; the page has its own.
  showNotice(byId("calibration-problem"), problem && { message: problem.message });
});

/** @param {Status} status */
export function showPlayControls(status) {
  const { job, game, simulated, has_camera, calibration_problem } = status;
  offerCamera(has_camera);
  showCalibrationProblem(calibration_problem);
  byId("play-answer-field").hidden = !simulated;

  const cannotStart = Boolean(job ?? calibration_problem);
  byId("play-options", HTMLFieldSetElement).disabled = cannotStart;
  byId("play-start", HTMLButtonElement).disabled = cannotStart;
  byId("carry-on", HTMLButtonElement).disabled = cannotStart;
  byId("carry-on").hidden = Boolean(job) || !game?.can_carry_on;
  setText(byId("play-busy"), whyBusy(status));

  const state = job?.kind === "game" ? job.state : null;
  const hadFocus = pause.matches(":focus") || resume.matches(":focus");
  pause.hidden = state === "pausing" || state === "paused";
  pause.disabled = state !== "running";
  resume.hidden = !pause.hidden;
  if (hadFocus) (pause.hidden ? resume : pause).focus({ preventScroll: true });
}

/** @param {HTMLInputElement} input */
function wordIn(input) {
  return lettersOf(input.value).join("") || undefined;
}

onSubmit("play-form", () => {
  act("/api/play", {
    hard: hard.checked,
    opener: wordIn(opener),
    answer: wordIn(secret),
    colours: colours.value,
  });
});
onClick("carry-on", () => act("/api/play", { carry_on: true, colours: colours.value }));
onClick("pause", () => act("/api/pause"));
onClick("resume", () => act("/api/resume"));
