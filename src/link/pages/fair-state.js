// What the exhibit's pages are told, and how they keep up with it.

import { request } from "./request.js";

const TIMEOUT_MS = 4000;
const RETRY_MS = 1000;
const MOST_FAILURES = 2;

/** @typedef {{word: string, marks: string}} Row */
/** @typedef {"racing" | "won" | "left"} Standing */

/**
 * @typedef {object} Game
 * @property {number} round
 * @property {"opening" | "racers" | "robot" | "over" | "resting"} phase
 * @property {number | null} seconds_left Of the racers' turn.
 * @property {string} headline
 * @property {boolean} has_hitch
 * @property {Row[]} rows
 * @property {string | null} answer
 * @property {boolean} is_visitors_word
 * @property {number} queued
 */

/**
 * Shows the state at `address` for as long as the page is open, and `#offline` while there is none.
 * @template State
 * @param {string} address
 * @param {number} pauseMs
 * @param {(state: State, askedAt: number) => void} show
 */
export async function follow(address, pauseMs, show) {
  let failures = 0;
  for (;;) {
    if (!document.hidden) {
      const askedAt = performance.now();
      const state = await request(address, undefined, TIMEOUT_MS)
        .then((response) => (response.ok ? response.json() : null))
        .catch(() => null);
      failures = state ? 0 : failures + 1;
      byId("offline").hidden = failures < MOST_FAILURES;
      if (state) show(state, askedAt);
    }
    await new Promise((resume) => setTimeout(resume, failures ? RETRY_MS : pauseMs));
  }
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * Leaves text that is as it was alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string | number} text
 */
export function write(id, text) {
  if (byId(id).textContent !== String(text)) byId(id).textContent = String(text);
}

/**
 * Gives a function that calls `draw` only with a value that differs from the last.
 * @template Value
 * @param {(value: Value) => void} draw
 * @returns {(value: Value) => void}
 */
export function onChange(draw) {
  let drawn = "";
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== drawn) draw(value);
    drawn = text;
  };
}

/** @type {(number: number, singular: string, plural: string) => string} */
export const count = (number, singular, plural) =>
  `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
