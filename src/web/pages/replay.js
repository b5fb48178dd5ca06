// A past game, word by word.

import { byId, onClick, setText } from "./dom.js";
import { gameNamed, showSort } from "./kinds.js";
import { cellsReplay } from "./replay-cells.js";
import { rowsReplay } from "./replay-rows.js";

/** @import { GameRecord, Replay } from "./types.js" */

const STEP_EVERY_MS = 1200;

/** @type {Replay} */
let replay = { steps: 0, step: "row", show() {} };
let shown = 0;
/** @type {number | undefined} */
let timer;

/**
 * @param {GameRecord} record
 * @param {string} title
 */
export function openReplay(record, title) {
  const hasRows = record.guesses.length > 0;
  replay = hasRows ? rowsReplay(record) : cellsReplay(record, gameNamed(record.game)?.cells);
  byId("replay").hidden = false;
  showSort(byId("replay"), hasRows ? "rows" : "cells");
  setText(byId("replay-title"), title);
  byId("replay-back").setAttribute("aria-label", `Previous ${replay.step}`);
  byId("replay-next").setAttribute("aria-label", `Next ${replay.step}`);
  goTo(replay.steps);
  byId("replay").focus();
}

/**
 * @param {number} steps
 * @param {{play?: boolean}} [options] Whether the later steps follow by themselves.
 */
function goTo(steps, { play = false } = {}) {
  shown = Math.max(0, Math.min(steps, replay.steps));
  const isAtEnd = shown === replay.steps;
  clearTimeout(timer);
  timer = play && !isAtEnd ? setTimeout(goTo, STEP_EVERY_MS, shown + 1, { play }) : undefined;

  replay.show(shown);
  setText(byId("replay-play"), timer ? "Pause" : "Replay");
  byId("replay-back").setAttribute("aria-disabled", String(shown === 0));
  byId("replay-next").setAttribute("aria-disabled", String(isAtEnd));
}

onClick("replay-back", () => goTo(shown - 1));
onClick("replay-next", () => goTo(shown + 1));
onClick("replay-play", () => {
  if (timer) goTo(shown);
  else goTo(shown === replay.steps ? 0 : shown + 1, { play: true });
});
