// The helper's state as an address.

import { get } from "./api.js";
import { byId, html } from "./dom.js";
import { helperLink, MAX_ROWS, parseRows } from "./rows.js";

/** @import { Position } from "./helper-position.js" */
/** @typedef {{key: string | null, is_guest: boolean}} Sharing */

/** @type {Position} */
export const BLANK = { rows: [], hard: false, height: MAX_ROWS };

/** A change of address is slow enough to hold up the list of words, so it comes this much later. */
const WRITE_AFTER_MS = 100;

/** @type {number | undefined} */
let pendingWrite;

/** It is asked for ahead, since Safari lets a page copy only straight after a tap. */
let sharing = askForSharing();

async function askForSharing() {
  /** @type {Promise<Sharing>} */
  const request = get("/api/sharing");
  const answer = await request.catch(() => null);
  byId("console-link").hidden = answer?.is_guest ?? false;
  return answer;
}

/** @returns {Position | null} Null if the link is damaged. */
export function readLink() {
  const query = new URLSearchParams(location.search);
  /** @param {string} name @param {string} id Of the list that offers the number. */
  const chosen = (name, id) => {
    const options = [...byId(id, HTMLSelectElement).options];
    return Number(options.find(({ value }) => value === query.get(name))?.value) || undefined;
  };
  const rows = parseRows(query.get("rows") ?? "");
  if (!rows) return null;
  const height = Math.max(chosen("max_guesses", "height") ?? MAX_ROWS, rows.length);
  const length = rows[0]?.marks.length ?? chosen("length", "length");
  return { rows, hard: query.get("hard") === "true", height, length };
}

/** @param {Position} position */
export function writeLink(position) {
  clearTimeout(pendingWrite);
  const write = () => history.replaceState(null, "", helperLink(position));
  pendingWrite = setTimeout(write, WRITE_AFTER_MS);
}

/**
 * The link never has the token. Where one is needed, it has a key that opens the helper alone.
 * @param {Position} position
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyLink(position) {
  const answer = (await sharing) ?? (await (sharing = askForSharing()));
  if (!answer) return false;
  const link = location.origin + helperLink(position, answer.key ?? "");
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
