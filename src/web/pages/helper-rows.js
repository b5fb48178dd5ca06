// A button beside each row of the board, to change its word.

import { byId, html } from "./dom.js";

/**
 * @param {object} board
 * @param {number} board.filled How many rows have a word.
 * @param {number} board.height
 * @param {number | null} board.editing The index of the row whose word is being changed.
 */
export function showRowButtons({ filled, height, editing }) {
  const column = byId("row-buttons");
  // They are reused, which keeps the focus.
  while (column.children.length > height) column.lastElementChild?.remove();
  for (let index = column.children.length; index < height; index++) {
    const label = `Edit row ${index + 1}`;
    const attributes = { type: "button", class: "plain", value: index, title: label };
    column.append(html("button", { ...attributes, "aria-label": label }, "✎"));
  }
  column.querySelectorAll("button").forEach((button, index) => {
    button.disabled = index >= filled;
    button.classList.toggle("spare", index > filled);
    button.setAttribute("aria-pressed", String(index === editing));
  });
}

/** @param {(index: number) => void} action */
export function onRowButton(action) {
  byId("row-buttons").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) action(Number(target.value));
  });
}
