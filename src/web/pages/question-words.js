// Saying what a game of cells did with each word.

import { sendAnswer } from "./answer.js";
import { byId, html, onSubmit } from "./dom.js";
import { draftFor, keepDraft } from "./draft.js";
import { capitals } from "./text.js";

/** @import { WordsQuestion } from "./types.js" */

const form = byId("words-form", HTMLFormElement);

let question = 0;

/** @param {WordsQuestion} next */
export function askWords({ id, words, replies }) {
  question = id;
  const draft = draftFor(id);
  const groups = words.map((word, index) => {
    const choices = replies.map(({ answer, label }) => {
      const radio = html("input", { type: "radio", name: `word-${index}`, value: answer });
      radio.checked = answer === (draft[index] ?? replies[0].answer);
      return html("label", { class: "check" }, radio, label);
    });
    const legend = html("legend", { class: "word" }, capitals(word));
    return html("fieldset", {}, legend, ...choices);
  });
  byId("asked-words").replaceChildren(...groups);
}

function chosen() {
  return [...form.querySelectorAll("input")].filter((it) => it.checked).map((it) => it.value);
}

form.addEventListener("change", () => keepDraft(question, chosen()));
onSubmit("words-form", () => sendAnswer(question, chosen().join(" ")));
