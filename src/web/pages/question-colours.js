// Giving a row's colours. One that ends the game is asked about twice, since it cannot be undone.

import { showError } from "./actions.js";
import { sendAnswer } from "./answer.js";
import { Board } from "./board.js";
import { byId, onClick, onSubmit, setText } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { draftFor, keepDraft } from "./draft.js";
import { cycleMark, isWon, lettersOf } from "./rows.js";
import { count } from "./text.js";

/** @import { ColoursQuestion } from "./types.js" */

const otherWord = byId("other-word", HTMLInputElement);
const board = new Board(byId("question-row"), {
  height: 1,
  onTap(_, column) {
    marks = cycleMark(marks, column);
    showRow();
  },
});

/** @type {ColoursQuestion} */
let question;
let marks = "";

/** @param {ColoursQuestion} next */
export function askColours(next) {
  question = next;
  const blank = "b".repeat([...next.word].length);
  [marks = next.marks ?? blank, otherWord.value = ""] = draftFor(next.id);
  otherWord.pattern = `\\p{L}{${marks.length}}`;
  byId("other-word-field", HTMLDetailsElement).open = otherWord.value !== "";
  byId("answer-undo", HTMLButtonElement).disabled = next.row === 1;
  showRow();
}

/** The row that the game scored. Its word is the robot's, unless the user has given another. */
function scoredRow() {
  const letters = lettersOf(otherWord.value);
  return { word: letters.length === marks.length ? letters.join("") : question.word, marks };
}

function showRow() {
  board.show({ rows: [scoredRow()], firstRow: question.row });
  keepDraft(question.id, [marks, otherWord.value]);
  showLastCheck(null);
}

/** @param {string | null} result How the row would end the game. */
function showLastCheck(result) {
  byId("last-check").hidden = !result;
  byId("colours-buttons").hidden = Boolean(result);
  setText(byId("last-check-text"), result ? `That ends the game: ${result}. Is it right?` : "");
}

function send() {
  const { word } = scoredRow();
  showLastCheck(null);
  sendAnswer(question.id, word === question.word ? marks : `${word}:${marks}`);
}

otherWord.addEventListener("input", showRow);
onSubmit("colours-form", () => {
  const isWin = isWon([scoredRow()]);
  if (!isWin && !question.is_last) return send();
  const guesses = count(question.row, "guess", "guesses");
  showError(null);
  showLastCheck(isWin ? `won in ${guesses}` : `lost after ${guesses}`);
  ignoreSecondTap();
  byId("question").focus({ preventScroll: true });
});
onClick("last-check-yes", send);
onClick("last-check-no", () => {
  showLastCheck(null);
  ignoreSecondTap();
  byId("question").focus({ preventScroll: true });
});
