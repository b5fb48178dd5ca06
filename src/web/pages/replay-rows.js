// The replay of a game of rows, with the words that fitted after each.

import { get } from "./api.js";
import { Board } from "./board.js";
import { byId, html, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { formatRows, helperLink } from "./rows.js";
import { capitals, count, sentence } from "./text.js";

/** @import { GameRecord, Replay, Row, Words } from "./types.js" */

const WORDS_SHOWN = 24;

const board = new Board(byId("replay-board"));
const requests = new Latest();

/**
 * @param {GameRecord} record
 * @returns {Replay}
 */
export function rowsReplay({ guesses, hard, max_guesses: height }) {
  const { length } = guesses[0].marks;
  return {
    steps: guesses.length,
    step: "row",
    show(steps) {
      const rows = guesses.slice(0, steps);
      board.show({ rows, length });
      byId("replay-helper", HTMLAnchorElement).href = helperLink({ rows, hard, height, length });
      showWordsAfter(rows, length);
    },
  };
}

/**
 * @param {Row[]} rows
 * @param {number} length
 */
function showWordsAfter(rows, length) {
  const moment = rows.length === 0 ? "At the start" : `After row ${rows.length}`;
  requests.run(
    (signal) => get("/api/words", { rows: formatRows(rows), length, limit: WORDS_SHOWN }, signal),
    (/** @type {Words} */ fit) => {
      showWords(`${moment}, ${count(fit.count, "word fits", "words fit")}`, fit.words);
    },
    (problem) => showWords(sentence(problem.message), []),
  );
}

/**
 * @param {string} caption
 * @param {string[]} words
 */
function showWords(caption, words) {
  setText(byId("replay-count"), caption);
  byId("replay-words").replaceChildren(...words.map((word) => html("li", {}, capitals(word))));
}
