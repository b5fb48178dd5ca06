// A game of rows: its board, the words that remain, and the reasons for each guess.

import { Board } from "./board.js";
import { choicesTable } from "./choices.js";
import { byId, html, setText, whenChanged } from "./dom.js";
import { capitals, count, sentence } from "./text.js";

/** @import { RowsGame, Turn } from "./types.js" */

const board = new Board(byId("board"));

/** @type {(game: RowsGame | null) => void} */
export const showRows = whenChanged((game) => {
  const { rows = [], typing = null, words = [], words_left = 0, turns = [] } = game ?? {};
  const word = rows[0]?.word ?? typing ?? words[0];
  board.show({ rows, typing, length: word ? [...word].length : undefined });
  byId("game-hard").hidden = !game?.hard;
  setText(byId("words-left"), game ? count(words_left, "word", "words") : "");
  const unlisted = words_left - words.length;
  setText(byId("words-unlisted"), unlisted > 0 ? `and ${count(unlisted, "other", "others")}` : "");
  showWords(words);
  showTurns(turns);
});

/** @type {(words: string[]) => void} */
const showWords = whenChanged((words) => {
  byId("words").replaceChildren(...words.map((word) => html("li", {}, capitals(word))));
});

/** @type {(turns: Turn[]) => void} */
const showTurns = whenChanged((turns) => {
  const list = byId("turns");
  // Earlier turns stay as they are, open or closed.
  turns.forEach((turn, index) => {
    const old = list.children.item(index);
    if (!old) list.append(describe(turn));
    else if (old.getAttribute("data-turn") !== identity(turn)) old.replaceWith(describe(turn));
  });
  while (list.children.length > turns.length) list.lastElementChild?.remove();
});

/** @param {Turn} turn */
function identity({ row, guess, words_left, why }) {
  return [row, guess, words_left, why].join(" ");
}

/** @param {Turn} turn */
function describe(turn) {
  const summary = html(
    "summary",
    {},
    html("strong", { class: "word" }, capitals(turn.guess)),
    html(
      "span",
      { class: "quiet" },
      ` row ${turn.row}, of ${count(turn.words_left, "word", "words")}`,
    ),
    html("span", { class: "why" }, sentence(turn.why)),
  );
  const details = html("details", {}, summary, choicesTable(turn, capitals));
  return html("li", { "data-turn": identity(turn) }, details);
}
