// What the helper's user has entered.

import { isWon } from "./rows.js";

/** @import { Row } from "./types.js" */

/**
 * @typedef {object} Position
 * @property {Row[]} rows
 * @property {boolean} hard
 * @property {number} height How many guesses the game allows.
 * @property {number} [length] Of a word, if the user has chosen that. A row overrules it.
 */

/** @param {Position} position */
export function isOver({ rows, height }) {
  return isWon(rows) || rows.length >= height;
}

/**
 * A row as it starts out. A letter that was green in its column must be again, which saves a tap.
 * @param {string} word
 * @param {Row[]} above
 * @returns {Row}
 */
export function newRow(word, above) {
  const marks = [...word].map((letter, column) =>
    above.some((row) => [...row.word][column] === letter && row.marks[column] === "g") ? "g" : "b",
  );
  return { word, marks: marks.join("") };
}

/**
 * Whether the last row is still as it started out.
 * @param {Row[]} rows
 */
export function endsUncoloured(rows) {
  const last = rows.at(-1);
  return last !== undefined && last.marks === newRow(last.word, rows.slice(0, -1)).marks;
}
