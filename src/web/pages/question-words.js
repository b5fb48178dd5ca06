// Saying what a game of cells did with each word.

import { sendAnswer } from "./answer.js";
import { byId, html, onSubmit, setText } from "./dom.js";
import { draftFor, keepDraft } from "./draft.js";
import { capitals } from "./text.js";

/** @import { WordsQuestion } from "./types.js" */

const form = byId("words-form", HTMLFormElement);

let [question, subject] = [0, ""];

/** @param {WordsQuestion} next */
export function askWords({ id, words, replies }) {
  question = id;
  // A stopped game asks about the same words again, as a new question.
  subject = words.join();
  const draft = draftFor(subject);
  // One word may end the game, so it is never confirmed from habit.
  const usual = words.length > 1 ? replies[0].answer : undefined;
  const groups = words.map((word, index) => {
    const choices = replies.map(({ answer, label }) => {
      const radio = html("input", { type: "radio", name: `word-${index}`, value: answer });
      radio.checked = answer === (draft[index] ?? usual);
      radio.required = true;
      return html("label", { class: "check" }, radio, label);
    });
    const legend = html("legend", { class: "word" }, capitals(word));
    return html("fieldset", {}, legend, ...choices);
  });
  byId("asked-words").replaceChildren(...groups);
  showSum();
}

/** A long list scrolls, so some of it may be out of sight. */
function showSum() {
  const labels = [...form.querySelectorAll("label:has(:checked)")].map((it) => it.textContent);
  const sum = (/** @type {string | null} */ label) =>
    `${labels.filter((it) => it === label).length} ${label?.toLowerCase()}`;
  setText(byId("words-sum"), labels.length > 1 ? [...new Set(labels)].map(sum).join(", ") : "");
}

function chosen() {
  return [...form.querySelectorAll("input")].filter((it) => it.checked).map((it) => it.value);
}

form.addEventListener("change", () => {
  keepDraft(subject, chosen());
  showSum();
});
onSubmit("words-form", () => {
  keepDraft(subject, []);
  sendAnswer(question, chosen().join(" "));
});
