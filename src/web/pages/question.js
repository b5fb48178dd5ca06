// What the job is waiting to be told.

import { sendAnswer } from "./answer.js";
import { byId, isField, whenChanged } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { showNotice } from "./notice.js";
import { askColours } from "./question-colours.js";
import { askWords } from "./question-words.js";

/** @import { Question } from "./types.js" */

/** @type {Record<string, [yes: string, no: string] | undefined>} */
const LABELS = {
  parked: ["Yes, it is parked", "No, cancel"],
  trouble: ["Try again", "Give up"],
  save: ["Save", "Discard"],
};

const panel = byId("question");

/** @type {Question | null} */
let question = null;

/** @type {(question: Question | null) => void} */
export const showQuestion = whenChanged((next) => {
  question = next;
  panel.hidden = !next;
  showNotice(byId("question-text"), next);
  panel.toggleAttribute("data-takes-escape", next?.kind === "save");
  if (!next) return;

  panel.dataset.kind = next.kind;
  byId("colours-form").hidden = next.kind !== "colours";
  byId("words-form").hidden = next.kind !== "words";
  byId("yes-or-no").hidden = next.kind === "colours" || next.kind === "words";
  const [yes, no] = LABELS[next.kind] ?? ["Yes", "No"];
  byId("answer-yes").textContent = yes;
  byId("answer-no").textContent = no;
  // The tap that started the job must not vouch for the carriage too.
  if (next.kind === "parked") ignoreSecondTap();
  if (next.kind === "colours") askColours(next);
  if (next.kind === "words") askWords(next);
  // The panel takes the focus, not a button: a stray Enter must not answer.
  const focused = document.activeElement;
  if (!isField(focused) || panel.contains(focused)) panel.focus({ preventScroll: true });
});

for (const button of panel.querySelectorAll("button[value]")) {
  button.addEventListener("click", () => {
    if (question) sendAnswer(question.id, button.getAttribute("value") ?? "");
  });
}
