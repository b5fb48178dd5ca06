// Starting a calibration, and following one.

import { showError } from "./actions.js";
import { get, Problem } from "./api.js";
import { showDialogue } from "./dialogue.js";
import { byId, html, onSubmit, setText, whenChanged } from "./dom.js";
import { whyBusy } from "./job.js";
import { offerGames } from "./kinds.js";
import { startJob } from "./unfinished.js";

/** @import { Status } from "./types.js" */

const form = byId("calibrate-form", HTMLFormElement);
const model = byId("model", HTMLSelectElement);
const chosenGame = offerGames(byId("calibrate-game", HTMLSelectElement));

/** The other methods serve every game at once. */
const METHODS_FOR_ONE_GAME = ["jog", "auto"];

/** @type {Promise<void> | null} */
let listing = null;

/** @param {Status} status */
export function showCalibration(status) {
  const { calibration, job, has_camera, calibration_problem, machine } = status;
  listing ??= listModels().catch((error) => {
    listing = null;
    showError(Problem.from(error));
  });
  listing.then(() => chooseModel(machine?.model ?? ""));

  form.hidden = Boolean(calibration);
  byId("calibrate-start", HTMLButtonElement).disabled = Boolean(job);
  setText(byId("calibrate-busy"), whyBusy(status));
  offerMethod("auto", has_camera);
  offerMethod("touch-up", !calibration_problem);
  offerMethod("test", !calibration_problem);
  offerGame();
  showDialogue(calibration);
}

function chosenMethod() {
  return String(new FormData(form).get("method"));
}

function offerGame() {
  byId("calibrate-game-field").hidden = !METHODS_FOR_ONE_GAME.includes(chosenMethod());
}

/** @param {string} method */
export function proposeMethod(method) {
  byId(`method-${method}`, HTMLInputElement).checked = true;
  offerGame();
}

async function listModels() {
  /** @type {{model: string, name: string}[]} */
  const models = await get("/api/models");
  model.append(...models.map(({ model, name }) => html("option", { value: model }, name)));
}

/** @type {(id: string) => void} */
const chooseModel = whenChanged((id) => {
  model.value = id;
  // A calibration that names its model needs no other.
  model.required = !id;
});

/**
 * @param {string} method
 * @param {boolean} isPossible
 */
function offerMethod(method, isPossible) {
  const radio = byId(`method-${method}`, HTMLInputElement);
  radio.disabled = !isPossible;
  if (radio.checked && !isPossible) proposeMethod("jog");
}

form.addEventListener("change", offerGame);
onSubmit("calibrate-form", () => {
  const method = chosenMethod();
  const game = METHODS_FOR_ONE_GAME.includes(method) ? chosenGame().game : undefined;
  startJob("/api/calibrate", { method, game, model: model.value || undefined });
});
