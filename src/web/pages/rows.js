// The game's rows, and their written form.

/** @import { Row } from "./types.js" */

export const MAX_ROWS = 6;
export const USUAL_LENGTH = 5;
const TALLEST_BOARD = 10;

/** @type {Record<string, string>} */
const NEXT_MARK = { b: "y", y: "g", g: "b" };

/**
 * @param {string} marks
 * @param {number} column
 */
export function cycleMark(marks, column) {
  return [...marks].map((mark, index) => (index === column ? NEXT_MARK[mark] : mark)).join("");
}

/** @param {Row[]} rows */
export function isWon(rows) {
  return /^g+$/.test(rows.at(-1)?.marks ?? "");
}

/**
 * The letters of `text`, as the server spells them.
 * @param {string} text
 */
export function lettersOf(text) {
  return text.normalize().toLowerCase().match(/\p{L}/gu) ?? [];
}

/** @param {Row[]} rows */
export function formatRows(rows) {
  return rows.map(({ word, marks }) => `${word}:${marks}`).join(",");
}

/**
 * @param {string} text
 * @returns {Row[] | null} Null unless it is rows of one length that fit on a board.
 */
export function parseRows(text) {
  const parts = text.normalize().toLowerCase().split(",").filter(Boolean);
  /** @type {Row[]} */
  const rows = [];
  for (const part of parts) {
    const [, word, marks] = /^(\p{L}{4,8}):([byg]+)$/u.exec(part.trim()) ?? [];
    if (!word || [...word].length !== marks.length) return null;
    rows.push({ word, marks });
  }
  const isEven = rows.every((row) => row.marks.length === rows[0].marks.length);
  return isEven && rows.length <= TALLEST_BOARD ? rows : null;
}

/** @param {{rows: Row[], hard: boolean, height: number, length?: number}} position */
export function helperLink({ rows, hard, height, length }, key = "") {
  const fields = [];
  if (rows.length > 0) fields.push(`rows=${encodeURI(formatRows(rows))}`);
  if (hard) fields.push("hard=true");
  if (length && rows.length === 0) fields.push(`length=${length}`);
  if (height !== MAX_ROWS) fields.push(`max_guesses=${height}`);
  if (key) fields.push(`key=${key}`);
  return fields.length > 0 ? `/helper?${fields.join("&")}` : "/helper";
}
