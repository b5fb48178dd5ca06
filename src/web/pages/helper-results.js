// The words that fit and the best guesses. They are asked for apart, as the list is much the quicker.

import { get, Problem } from "./api.js";
import { smallRow } from "./board.js";
import { choicesTable } from "./choices.js";
import { byId, html, onClick, setText } from "./dom.js";
import { BLANK } from "./helper-link.js";
import { isOver } from "./helper-position.js";
import { Latest } from "./latest.js";
import { showNotice } from "./notice.js";
import { formatRows, isWon } from "./rows.js";
import { capitals, count, sentence } from "./text.js";

/** @import { Position } from "./helper-position.js" */
/** @import { Advice, Slip, Words } from "./types.js" */

const FIRST_WORDS = 120;
const MORE_WORDS = 600;
/** When Wi-Fi goes, a request may neither fail nor be answered. */
const PATIENCE_MS = { words: 10_000, suggest: 60_000 };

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
  #position = BLANK;
  #isUncoloured = false;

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
    const retry = () => byId("outage").hidden || this.show(this.#position, this.#isUncoloured);
    onClick("retry", retry);
    addEventListener("online", retry);
  }

  /**
   * @param {Position} position
   * @param {boolean} isUncoloured Whether the last row may have yet to be given its colours.
   */
  show(position, isUncoloured) {
    this.#position = position;
    this.#isUncoloured = isUncoloured;
    this.#limit = FIRST_WORDS;
    byId("outage").hidden = true;
    byId("advice").setAttribute("aria-busy", "true");
    this.#askForWords();
    if (isOver(position)) this.#adviceRequests.cancel();
    else this.#askForAdvice();
  }

  /**
   * @template T
   * @param {"words" | "suggest"} route
   * @param {Record<string, number | boolean>} fields
   * @param {AbortSignal} signal
   * @returns {Promise<T>}
   */
  #ask(route, fields, signal) {
    const { rows, height, length } = this.#position;
    const query = { rows: formatRows(rows), max_guesses: height, ...(length && { length }) };
    return new Promise((resolve, reject) => {
      const silence = new Problem({ message: "plotle did not answer in time" });
      const timer = setTimeout(reject, PATIENCE_MS[route], silence);
      get(`/api/${route}`, { ...query, ...fields }, signal)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  #askForWords() {
    const { rows } = this.#position;
    byId("words").setAttribute("aria-busy", "true");
    this.#wordRequests.run(
      (signal) => this.#ask("words", { limit: this.#limit }, signal),
      (/** @type {Words} */ { count: total, words, word_length, unknown }) => {
        showWords(count(total, "word", "words"), words, total);
        this.#showProblem(null);
        const strangers = unknown.map((row) => capitals(rows[row - 1].word));
        setText(
          byId("unknown"),
          unknown.length > 0 ? `Not in the word list: ${strangers.join(", ")}.` : "",
        );
        byId("words").style.setProperty("--length", String(word_length));
        this.#listener.onLength(word_length);
        // Only now is it known that the colours are possible.
        const solved = `Solved in ${count(rows.length, "guess", "guesses")}.`;
        if (isOver(this.#position)) showAdvice(isWon(rows) ? solved : "No guess is left.");
      },
      (problem) => {
        showWords(problem.row && !this.#awaitsColours(problem) ? "0 words" : "", [], 0);
        setText(byId("unknown"), "");
        this.#showProblem(isOutage(problem) ? null : problem);
        this.#adviceRequests.cancel();
        this.#showNoAdvice(problem);
      },
    );
  }

  #askForAdvice() {
    this.#adviceRequests.run(
      (signal) => this.#ask("suggest", { hard: this.#position.hard }, signal),
      (/** @type {Advice} */ advice) => {
        showAdvice(`${capitals(advice.guess)}: ${advice.why}.`, choicesTable(advice, wordButton));
      },
      (problem) => this.#showNoAdvice(problem),
    );
  }

  /** @param {Problem} problem */
  #awaitsColours(problem) {
    return this.#isUncoloured && problem.row === this.#position.rows.length;
  }

  /** @param {Problem} problem */
  #showNoAdvice(problem) {
    if (isOutage(problem)) {
      showNotice(byId("outage-cause"), problem);
      byId("outage").hidden = false;
      showAdvice("None could be fetched.");
    } else if (this.#awaitsColours(problem)) {
      showAdvice(`Give row ${problem.row} its colours first.`);
    } else {
      showAdvice(problem.row ? "Mend the colours first." : sentence(problem.message));
    }
  }

  /** @param {Problem | null} refusal */
  #showProblem(refusal) {
    const awaitsColours = refusal !== null && this.#awaitsColours(refusal);
    const problem = awaitsColours ? null : refusal;
    const slips = problem?.slips ?? [];
    byId("uncoloured").hidden = !awaitsColours;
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
 * Whether the board is not at fault, so that the same request may yet succeed.
 * @param {Problem} problem
 */
function isOutage({ status }) {
  return status !== 400 && status !== 422;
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
