// A calibration under way. The page says which steps each control suits, in `data-steps`, and
// what each button sends, in `data-command`.

import { showError } from "./actions.js";
import { post, Problem } from "./api.js";
import { byId, html, onClick, onSubmit, setText, whenChanged } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { showInvitation } from "./invitation.js";
import { JogPad } from "./jog-pad.js";
import { keyName, sentence } from "./text.js";

/** @import { Calibration, Invitation, Step } from "./types.js" */

/** There is no Enter: it would spend a guess. */
const KEYBOARD = [[..."qwertyuiop"], [..."asdfghjkl"], [..."zxcvbnm", "backspace"]];

/** @type {Record<string, string | undefined>} */
const OK_LABELS = {
  "make-room": "Ready: move it",
  home: "Ready: move it",
  park: "It is parked",
  height: "A letter appeared",
  key: "This is the centre",
  start: "Start from here",
  review: "This is the centre",
};

/** The title and the instruction while there is no step. */
const STAGES = {
  inviting: [
    "Open this link on the tablet",
    "Then lay the tablet on the bed as it will lie to play, with the carriage in its home corner.",
  ],
  looking: ["Looking at the tablet", "The camera should see the whole screen."],
  touch: ["Measuring the screen", "Keep your hands off the tablet for about a minute."],
  auto: ["Finding the keys", "The robot taps, and reads the letters."],
};

/** These lead to another step, whose buttons take the place of this one's. */
const STEP_CHANGES = /^(ok|skip|undo|save|quit|dipped|rose|still|left|right|back|front)$/;

const panel = byId("dialogue");
const pad = new JogPad(byId("jog-pad"), (way) => send(`${way} ${calibration?.stride_mm}`));

/** @type {Calibration | null} */
let calibration = null;
let isSending = false;

/** @param {Calibration | null} next */
export function showDialogue(next) {
  calibration = next;
  panel.hidden = !next;
  showStep(next && { step: next.step, words: stageOf(next) });
  showTablet(next?.tablet);
  if (!next) return;

  const { position, depth, target, verdict, sight, progress, stride_mm, step } = next;
  showFact("position", position && `${position.map((mm) => mm.toFixed(1)).join(", ")} mm`);
  showFact("depth", depth);
  // The instruction names a cell better than its number does.
  showFact("target", target && !target.startsWith("cell") ? keyName(target) : null);
  setText(byId("verdict"), verdict ?? "");
  byId("verdict").classList.toggle("danger", !next.can_save);
  setText(byId("sight"), sight ? sentence(sight) : "");
  byId("auto-progress").hidden = progress === null || step !== null;
  byId("auto-progress", HTMLProgressElement).value = progress ?? 0;
  byId("step-ok", HTMLButtonElement).disabled = step?.kind === "review" && !target;
  for (const button of byId("strides").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.dataset.command === `step ${stride_mm}`));
  }
  for (const button of byId("test-keys").querySelectorAll("button")) {
    button.classList.toggle("target", button.dataset.command === `tap ${target}`);
  }
  showBusy();
}

/** @param {Calibration} calibration */
function stageOf({ step, tablet, progress, method }) {
  if (step) return [step.title, step.instruction];
  if (progress === null) return tablet ? STAGES.inviting : STAGES.looking;
  return method === "touch" ? STAGES.touch : STAGES.auto;
}

/** @type {(invitation: Invitation | null | undefined) => void} */
const showTablet = whenChanged((invitation) => showInvitation(byId("tablet-link"), invitation));

/** @type {(stage: {step: Step | null, words: string[]} | null) => void} */
const showStep = whenChanged((stage) => {
  pad.release();
  askToQuit(false);
  if (!stage) {
    for (const remark of byId("remarks").children) setText(remark, "");
    return;
  }
  const { step, words } = stage;
  const hadFocus = byId("calibrate-section").contains(document.activeElement);
  const kind = step?.kind ?? "automatic";
  panel.dataset.step = kind;
  setText(byId("step-number"), step ? `Step ${step.number} of ${step.count}` : "");
  setText(byId("step-title"), words[0]);
  setText(byId("step-instruction"), words[1]);
  setText(byId("step-ok"), OK_LABELS[kind] ?? "OK");
  for (const control of panel.querySelectorAll("[data-steps]")) {
    control.toggleAttribute(
      "hidden",
      !control.getAttribute("data-steps")?.split(" ").includes(kind),
    );
  }
  byId("step-footer").hidden = !step;
  byId("step-undo", HTMLButtonElement).disabled = step?.number === 1;
  if (hadFocus) byId("step-title").focus();
});

/**
 * @param {string} name
 * @param {string | null} value
 */
function showFact(name, value) {
  byId(`${name}-fact`).hidden = !value;
  setText(byId(name), value ?? "");
}

/** `disabled` would take the focus from the button that was pressed. */
function showBusy() {
  const isBusy = isSending || Boolean(calibration?.is_moving);
  byId("step-controls").setAttribute("aria-disabled", String(isBusy));
  byId("quit-question").toggleAttribute("data-takes-escape", !isBusy);
}

/**
 * Sends nothing while an earlier command is unanswered, so that moves never queue.
 * @param {string} command
 * @returns {Promise<boolean>} Whether it was done with nothing to remark, such as the bed's edge.
 */
async function send(command) {
  if (isSending || !calibration?.step) return false;
  isSending = true;
  if (STEP_CHANGES.test(command)) ignoreSecondTap();
  showBusy();
  showError(null);
  try {
    /** @type {{reply: string | null}} */
    const { reply } = await post("/api/calibrate/command", {
      step: calibration.step.number,
      command,
    });
    setText(byId("reply"), calibration && reply ? sentence(reply) : "");
    return !reply;
  } catch (error) {
    showError(Problem.from(error));
    return false;
  } finally {
    isSending = false;
    showBusy();
  }
}

/**
 * In the page and not in a modal dialog, which would put Stop out of reach.
 * @param {boolean} isAsking
 */
function askToQuit(isAsking) {
  byId("quit-question").hidden = !isAsking;
  byId("quit").setAttribute("aria-expanded", String(isAsking));
}

function keepGoing() {
  askToQuit(false);
  ignoreSecondTap();
  byId("quit").focus();
}

/** @param {string} key */
function testKey(key) {
  const name = `Tap ${keyName(key)}`;
  const attributes = { id: `tap-${key}`, "data-command": `tap ${key}`, "aria-label": name };
  return html("button", { type: "button", ...attributes }, key.length > 1 ? "←" : keyName(key));
}

byId("test-keys").append(...KEYBOARD.map((keys) => html("div", {}, ...keys.map(testKey))));

for (const button of panel.querySelectorAll("button")) {
  const { command } = button.dataset;
  if (!command) continue;
  button.addEventListener("click", () => send(command));
  // A held Enter clicks again and again, and would drive the stylus into the glass.
  button.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
onSubmit("ruler-form", () => send(`ruler ${byId("ruler", HTMLInputElement).value}`));
onClick("quit", () => {
  askToQuit(true);
  ignoreSecondTap();
  byId("quit-cancel").focus();
});
onClick("quit-cancel", keepGoing);
byId("quit-question").addEventListener("cancel", keepGoing);
