// Words and numbers as the pages show them.

import { OFFENSIVE } from "./offensive.js";

/**
 * A slur or a vulgar word keeps only its first letter and its last.
 * @param {string} word
 */
function masked(word) {
  return OFFENSIVE.has(word) ? word[0] + "*".repeat(word.length - 2) + word.slice(-1) : word;
}

/**
 * A word as it is shown. A letter such as ß stays, since its capital would take two tiles.
 * @param {string} word
 */
export function capitals(word) {
  return Array.from(masked(word), (letter) => {
    const capital = letter.toUpperCase();
    return capital.length === letter.length ? capital : letter;
  }).join("");
}

/**
 * Several words, as they are shown.
 * @param {string} text
 */
export function phrase(text) {
  return text.replace(/\p{L}+/gu, (word) => capitals(word.toLowerCase()));
}

/**
 * The server's messages are phrases, with no capital to start them.
 * @param {string} phrase
 */
export function sentence(phrase) {
  return phrase.replace(/^(?!plotle)\p{Ll}(?!\p{Lu})/u, capitals);
}

/**
 * @param {number} number
 * @param {string} one
 * @param {string} many
 */
export function count(number, one, many) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  if (share > 0 && share < 0.001) return "< 0.1 %";
  return `${(share * 100).toFixed(share > 0 && share < 0.1 ? 1 : 0)} %`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return `${seconds.toFixed(1)}\u00a0s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}\u00a0min ${whole % 60}\u00a0s`;
}

/** @param {string} moment As the server gives it. */
export function when(moment) {
  return new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} key A letter, `enter` or `backspace`. */
export function keyName(key) {
  return [...key].length === 1 ? capitals(key) : sentence(key);
}
