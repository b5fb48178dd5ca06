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
 * Text in which backticks mark a command.
 * @param {string} text
 */
export function prose(text) {
  return sentence(text)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? html("code", {}, part) : part));
}
