// What the job is waiting to be told.

import { act } from "./actions.js";
import { Board } from "./board.js";
import { byId, isField, onSubmit, whenChanged } from "./dom.js";
import { showNotice } from "./notice.js";
import { cycleMark, lettersOf } from "./rows.js";

/** @import { Question } from "./types.js" */

/** @type {Record<string, [yes: string, no: string] | undefined>} */
const LABELS = {
  parked: ["Yes, it is parked", "No, cancel"],
  trouble: ["Try again", "Give up"],
  save: ["Save", "Discard"],
};

const panel = byId("question");
const otherWord = byId("other-word", HTMLInputElement);
const board = new Board(byId("question-row"), {
  height: 1,
  onTap(_, column) {
    marks = cycleMark(marks, column);
    showRow();
  },
});

/** @type {Question | null} */
let question = null;
let marks = "";

/** @param {string} text */
function answer(text) {
  if (question) act("/api/answer", { question: question.id, answer: text });
}

/** The word that the game scored: the robot's, unless the user has given another. */
function scoredWord() {
  const letters = lettersOf(otherWord.value);
  return letters.length === marks.length ? letters.join("") : (question?.word ?? "");
}

function showRow() {
  board.show({ rows: [{ word: scoredWord(), marks }], firstRow: question?.row });
}

/** @type {(question: Question | null) => void} */
export const showQuestion = whenChanged((next) => {
  question = next;
  panel.hidden = !next;
  showNotice(byId("question-text"), next);
  if (!next) return;

  panel.dataset.kind = next.kind;
  byId("colours-form").hidden = next.kind !== "colours";
  byId("yes-or-no").hidden = next.kind === "colours";
  const [yes, no] = LABELS[next.kind] ?? ["Yes", "No"];
  byId("answer-yes").textContent = yes;
  byId("answer-no").textContent = no;

  if (next.word) {
    marks = "b".repeat([...next.word].length);
    otherWord.value = "";
    otherWord.pattern = `\\p{L}{${marks.length}}`;
    byId("answer-undo", HTMLButtonElement).disabled = next.row === 1;
    showRow();
  }
  // The panel takes the focus, not a button: a stray Enter must not answer.
  if (!isField(document.activeElement)) panel.focus({ preventScroll: true });
});

for (const button of panel.querySelectorAll("button[value]")) {
  button.addEventListener("click", () => answer(button.getAttribute("value") ?? ""));
}
otherWord.addEventListener("input", showRow);
onSubmit("colours-form", () => {
  answer(scoredWord() === question?.word ? marks : `${scoredWord()}:${marks}`);
});
