// A past game, row by row.

import { get } from "./api.js";
import { Board } from "./board.js";
import { byId, html, onClick, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { formatRows, helperLink } from "./rows.js";
import { capitals, count, sentence } from "./text.js";

/** @import { GameRecord, Row, Words } from "./types.js" */

const ROW_EVERY_MS = 1200;
const WORDS_SHOWN = 24;

const board = new Board(byId("replay-board"));
const requests = new Latest();

/** @type {Pick<GameRecord, "guesses" | "hard">} */
let game = { guesses: [], hard: false };
let rowsShown = 0;
/** @type {number | undefined} */
let timer;

/**
 * @param {GameRecord} record
 * @param {string} title
 */
export function openReplay(record, title) {
  game = record;
  byId("replay").hidden = false;
  setText(byId("replay-title"), title);
  goTo(game.guesses.length);
  byId("replay").focus();
}

/**
 * @param {number} rowCount
 * @param {{play?: boolean}} [options] Whether the later rows follow by themselves.
 */
function goTo(rowCount, { play = false } = {}) {
  const { guesses, hard } = game;
  rowsShown = Math.max(0, Math.min(rowCount, guesses.length));
  const isAtEnd = rowsShown === guesses.length;
  clearTimeout(timer);
  timer = play && !isAtEnd ? setTimeout(goTo, ROW_EVERY_MS, rowsShown + 1, { play }) : undefined;

  const rows = guesses.slice(0, rowsShown);
  board.show({ rows, length: guesses[0]?.marks.length });
  setText(byId("replay-play"), timer ? "Pause" : "Replay");
  byId("replay-back").setAttribute("aria-disabled", String(rowsShown === 0));
  byId("replay-next").setAttribute("aria-disabled", String(isAtEnd));
  byId("replay-helper", HTMLAnchorElement).href = helperLink(rows, hard);
  showWordsAfter(rows);
}

/** @param {Row[]} rows */
function showWordsAfter(rows) {
  const moment = rows.length === 0 ? "At the start" : `After row ${rows.length}`;
  requests.run(
    (signal) => get("/api/words", { rows: formatRows(rows), limit: WORDS_SHOWN }, signal),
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

onClick("replay-back", () => goTo(rowsShown - 1));
onClick("replay-next", () => goTo(rowsShown + 1));
onClick("replay-play", () => {
  if (timer) goTo(rowsShown);
  else goTo(rowsShown === game.guesses.length ? 0 : rowsShown + 1, { play: true });
});
