// The tiles and the keys of the exhibit's pages.

import { make } from "./fair-state.js";

/** @import { Row } from "./fair-state.js" */

export const LENGTH = 5;
export const ROWS = 6;
/** From the least telling to the most. */
const MARKS = "byg";
/** @type {Record<string, string>} */
const MEANINGS = { b: "absent", y: "elsewhere", g: "in place" };
/** @type {Record<string, string>} */
const LABELS = { enter: "Enter", backspace: "⌫" };

/**
 * Changes only the tiles that differ, so that each turns once.
 * @param {HTMLElement} board
 * @param {Row[]} rows
 * @param {string} typed
 */
export function showBoard(board, rows, typed = "", height = ROWS) {
  while (board.children.length < height) {
    const tiles = Array.from({ length: LENGTH }, () => make("span", "tile"));
    board.appendChild(make("div", "row", ...tiles)).role = "img";
  }
  [...board.children].forEach((row, index) => {
    const { word, marks } = rows[index] ?? { word: index === rows.length ? typed : "", marks: "" };
    const meanings = [...marks].map((mark) => MEANINGS[mark]).join(", ");
    row.ariaLabel = `${word} ${meanings}`.trim() || "empty row";
    [...row.children].forEach((tile, place) => {
      const [letter, mark] = [word[place] ?? "", marks[place] ?? ""];
      if (tile.textContent !== letter) tile.textContent = letter;
      if (tile.getAttribute("data-mark") !== mark) tile.setAttribute("data-mark", mark);
    });
  });
}

/**
 * @param {string} tag
 * @param {string} name A letter, `enter` or `backspace`.
 */
export function makeKey(tag, name) {
  const key = make(tag, "key", LABELS[name] ?? name);
  key.dataset.key = key.ariaLabel = name;
  return key;
}

/**
 * @param {HTMLElement} keyboard
 * @param {Row[]} rows
 */
export function colourKeys(keyboard, rows) {
  /** @type {Map<string | null, number>} */
  const best = new Map();
  for (const { word, marks } of rows) {
    [...word].forEach((letter, place) =>
      best.set(letter, Math.max(best.get(letter) ?? 0, MARKS.indexOf(marks[place]))),
    );
  }
  for (const key of keyboard.querySelectorAll(".key")) {
    key.setAttribute("data-mark", MARKS[best.get(key.getAttribute("data-key")) ?? -1] ?? "");
  }
}
