// The words that fit and the best guesses. They are asked for apart, as the list is much the quicker.

import { get } from "./api.js";
import { smallRow } from "./board.js";
import { choicesTable } from "./choices.js";
import { byId, html, onClick, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { showNotice } from "./notice.js";
import { formatRows, isOver, isWon } from "./rows.js";
import { capitals, count, sentence } from "./text.js";

/** @import { Problem } from "./api.js" */
/** @import { Position } from "./helper-link.js" */
/** @import { Advice, Slip, Words } from "./types.js" */

const FIRST_WORDS = 120;
const MORE_WORDS = 600;

/**
 * @typedef {object} Listener
 * @property {(word: string) => void} onPick
 * @property {(slip: Slip) => void} onMend
 * @property {(row: number | undefined) => void} onFault
 * @property {(wordLength: number) => void} onLength
 */

export class Results {
  #listener;
  #wordRequests = new Latest();
  #adviceRequests = new Latest();
  #limit = FIRST_WORDS;
  /** @type {Position} */
  #position = { rows: [], hard: false };

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    byId("results").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && target.value) listener.onPick(target.value);
    });
    onClick("more-words", () => {
      this.#limit += MORE_WORDS;
      this.#askForWords();
    });
  }

  /** @param {Position} position */
  show(position) {
    this.#position = position;
    this.#limit = FIRST_WORDS;
    this.#askForWords();
    this.#askForAdvice();
  }

  #askForWords() {
    const query = { rows: formatRows(this.#position.rows), limit: this.#limit };
    byId("words").setAttribute("aria-busy", "true");
    this.#wordRequests.run(
      (signal) => get("/api/words", query, signal),
      (/** @type {Words} */ { count: total, words, word_length, unknown }) => {
        showWords(count(total, "word", "words"), words, total);
        this.#showProblem(null);
        const strangers = unknown.map((row) => capitals(this.#position.rows[row - 1].word));
        setText(
          byId("unknown"),
          unknown.length > 0 ? `Not in the word list: ${strangers.join(", ")}.` : "",
        );
        byId("words").style.setProperty("--length", String(word_length));
        this.#listener.onLength(word_length);
      },
      (problem) => {
        showWords(problem.row ? "0 words" : "", [], 0);
        setText(byId("unknown"), "");
        this.#showProblem(problem);
      },
    );
  }

  #askForAdvice() {
    const { rows, hard } = this.#position;
    if (isOver(rows)) {
      this.#adviceRequests.cancel();
      const solved = `Solved in ${count(rows.length, "guess", "guesses")}.`;
      showAdvice(isWon(rows) ? solved : "No guess is left.");
      return;
    }
    byId("advice").setAttribute("aria-busy", "true");
    this.#adviceRequests.run(
      (signal) => get("/api/suggest", { rows: formatRows(rows), hard }, signal),
      (/** @type {Advice} */ advice) => {
        showAdvice(`${capitals(advice.guess)}: ${advice.why}.`, choicesTable(advice, wordButton));
      },
      (problem) => showAdvice(problem.row ? "Mend the colours first." : sentence(problem.message)),
    );
  }

  /** @param {Problem | null} problem */
  #showProblem(problem) {
    const slips = problem?.slips ?? [];
    // The help only puts the slips into words.
    showNotice(
      byId("problem"),
      problem && slips.length > 0 ? { message: problem.message } : problem,
    );
    byId("slips").replaceChildren(...slips.map((slip) => this.#slipButton(slip)));
    this.#listener.onFault(problem?.row);
  }

  /** @param {Slip} slip */
  #slipButton(slip) {
    const { word } = this.#position.rows[slip.row - 1];
    const button = html(
      "button",
      { type: "button" },
      `Make row ${slip.row}`,
      smallRow({ word, marks: slip.marks }),
      html("span", { class: "quiet" }, `fits ${capitals(slip.answer)}`),
    );
    button.addEventListener("click", () => this.#listener.onMend(slip));
    return button;
  }
}

/**
 * @param {string} caption
 * @param {string[]} words
 * @param {number} total
 */
function showWords(caption, words, total) {
  const list = byId("words");
  // Buttons are reused, which is quicker and keeps the focus in the list.
  const buttons = list.querySelectorAll("button");
  words.slice(0, buttons.length).forEach((word, index) => {
    buttons[index].value = word;
    setText(buttons[index], capitals(word));
  });
  list.append(...words.slice(buttons.length).map((word) => html("li", {}, wordButton(word))));
  while (list.children.length > words.length) list.lastElementChild?.remove();

  list.setAttribute("aria-busy", "false");
  setText(byId("word-count"), caption);
  byId("more-words").hidden = words.length >= total;
}

/**
 * @param {string} caption
 * @param {Node | string} [table]
 */
function showAdvice(caption, table = "") {
  setText(byId("why"), caption);
  byId("choices").replaceChildren(table);
  byId("advice").setAttribute("aria-busy", "false");
}

/** @param {string} word */
function wordButton(word) {
  return html("button", { type: "button", class: "word", value: word }, capitals(word));
}
