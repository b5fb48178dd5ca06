// The games that the server offers. Each is played in rows, or on cells.

import { GAMES } from "./catalogue.js";
import { html } from "./dom.js";

/** @import { GameEntry } from "./types.js" */

/**
 * @param {string} name
 * @returns {GameEntry | undefined} There is none for a game that a later release has recorded.
 */
export function gameNamed(name) {
  return GAMES.find(({ game }) => game === name);
}

/**
 * Fills a list with the games, and gives a way to read it.
 * @param {HTMLSelectElement} select
 */
export function offerGames(select) {
  select.append(...GAMES.map(({ game, title }) => html("option", { value: game }, title)));
  return () => gameNamed(select.value) ?? GAMES[0];
}

/**
 * Hides whatever in `part` has the other sort of game for its `data-sort`.
 * @param {Element} part
 * @param {"rows" | "cells"} sort
 */
export function showSort(part, sort) {
  for (const element of part.querySelectorAll("[data-sort]")) {
    element.toggleAttribute("hidden", element.getAttribute("data-sort") !== sort);
  }
}
