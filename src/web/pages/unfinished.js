// Work that a stop has left unfinished, which no new job drops unasked.

import { act } from "./actions.js";
import { byId, onClick, setText } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { gameNamed } from "./kinds.js";

/** @import { Status } from "./types.js" */

const question = byId("drop-question");

/** @type {Status | undefined} */
let status;
/** @type {(() => void) | null} */
let start = null;

/** @param {Status} next */
export function showUnfinished(next) {
  status = next;
  byId("unsaved").hidden = !next.has_unsaved_calibration || Boolean(next.job);
  if (next.job) close();
}

/**
 * Starts a job, once the user has agreed to lose whatever it would drop.
 * @param {"/api/play" | "/api/calibrate"} path
 * @param {object} [body]
 */
export function startJob(path, body) {
  const { game, has_unsaved_calibration } = status ?? {};
  const losses = [
    game?.can_carry_on && `the stopped game of ${gameNamed(game.game)?.title}`,
    path === "/api/calibrate" && has_unsaved_calibration && "the calibration that is not saved",
  ].filter(Boolean);
  if (losses.length === 0) {
    act(path, body);
    return;
  }
  start = () => act(path, body);
  setText(byId("drop-text"), `This drops ${losses.join(", and ")}. Start all the same?`);
  question.hidden = false;
  ignoreSecondTap();
  byId("drop-cancel").focus({ preventScroll: true });
}

function close() {
  question.hidden = true;
  start = null;
}

question.addEventListener("cancel", close);
onClick("drop-cancel", close);
onClick("drop-confirm", () => {
  start?.();
  close();
});
onClick("unsaved-save", () => act("/api/calibrate/save"));
onClick("unsaved-discard", () => act("/api/calibrate/discard"));
for (const button of [question, byId("unsaved")].flatMap((it) => [
  ...it.querySelectorAll("button"),
])) {
  button.addEventListener("click", ignoreSecondTap);
}
