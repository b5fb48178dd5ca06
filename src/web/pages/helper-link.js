// The helper's state as an address.

import { html } from "./dom.js";
import { helperLink, parseRows } from "./rows.js";

/** @import { Row } from "./types.js" */
/** @typedef {{rows: Row[], hard: boolean}} Position */

/** A change of address is slow enough to hold up the list of words, so it comes this much later. */
const WRITE_AFTER_MS = 100;

/** @type {number | undefined} */
let pendingWrite;

/** @returns {Position | null} Null if the link is damaged. */
export function readLink() {
  const query = new URLSearchParams(location.search);
  const rows = parseRows(query.get("rows") ?? "");
  return rows && { rows, hard: query.get("hard") === "true" };
}

/** @param {Position} position */
export function writeLink({ rows, hard }) {
  clearTimeout(pendingWrite);
  const write = () => history.replaceState(null, "", helperLink(rows, hard));
  pendingWrite = setTimeout(write, WRITE_AFTER_MS);
}

/**
 * The link is made afresh, so it never has a token.
 * @param {Position} position
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyLink({ rows, hard }) {
  const link = location.origin + helperLink(rows, hard);
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    return copyBySelecting(link);
  }
}

/**
 * The only way over plain HTTP, where there is no `navigator.clipboard`.
 * @param {string} text
 */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = html("textarea", { class: "unseen", readonly: "" }, text);
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}
