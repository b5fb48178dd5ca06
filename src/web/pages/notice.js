import { smallRow } from "./board.js";
import { html } from "./dom.js";
import { sentence } from "./text.js";

/** @import { Remark } from "./types.js" */

/**
 * Shows a message and its help. The style sheet hides a notice that is empty.
 * @param {HTMLElement} notice
 * @param {Remark | null} remark
 */
export function showNotice(notice, remark) {
  notice.replaceChildren();
  if (remark) notice.append(html("p", { class: "message" }, ...prose(remark.message)));
  if (remark?.help) notice.append(html("p", { class: "help" }, ...prose(remark.help)));
}

/**
 * Text in which backticks mark a command, and `word:marks` is a row of tiles.
 * @param {string} text
 */
export function prose(text) {
  return sentence(text)
    .split(/`([^`]+)`/)
    .flatMap((part, index) => (index % 2 === 1 ? html("code", {}, part) : withTiles(part)));
}

/** @param {string} text */
function withTiles(text) {
  return text.split(/\(?([\p{L}*]+:[byg]{4,}\b)\)?/u).map((part, index) => {
    const [word, marks] = part.split(":");
    return index % 2 === 1 && [...word].length === marks.length ? smallRow({ word, marks }) : part;
  });
}
