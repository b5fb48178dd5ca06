// The game that the robot taps. plotle says where the keys lie, and what each touch has typed.

import { colourKeys, makeKey, ROWS, showBoard } from "./fair-board.js";
import { byId, follow, make, onChange, write } from "./fair-state.js";
import { keepReporting } from "./reporter.js";
import { keepAwake } from "./wake-lock.js";

/** @import { Game } from "./fair-state.js" */
/** @typedef {{size: number[], keys: {name: string, centre: number[], size: number[]}[]}} Keypad */
/** @typedef {{game: Game, typed: string, keypad: Keypad | null, is_simulated: boolean}} State */

const PAUSE_MS = 100;
/** The heading and the gaps, in rows of the board. */
const BESIDE_THE_BOARD = 2.6;

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} pixels
 */
function place(element, pixels) {
  for (const [name, px] of Object.entries(pixels)) element.style.setProperty(name, `${px}px`);
  return element;
}

const showKeypad = onChange((/** @type {Keypad} */ { size: [width, height], keys }) => {
  const faces = keys.map(({ name, centre: [x, y], size: [w, h] }) =>
    place(makeKey("span", name), { left: x - w / 2, top: y - h / 2, width: w, height: h }),
  );
  const keyHeight = keys[0].size[1];
  place(byId("keyboard"), { "font-size": keyHeight * 0.38 }).replaceChildren(...faces);
  // The board takes the larger part of what the keyboard leaves.
  const rows = keys.map(({ centre }) => centre[1]);
  const [above, below] = [Math.min(...rows) - keyHeight / 2, Math.max(...rows) + keyHeight / 2];
  const [top, room] = above > height - below ? [0, above] : [below, height - below];
  const tile = Math.min(room / (ROWS + BESIDE_THE_BOARD), width / 6.5);
  place(byId("game"), { top, height: room, "--tile": tile });
  place(byId("screen"), { width, height });
});

/** @param {{x: number, y: number}} touch */
function ripple({ x, y }) {
  const ring = document.body.appendChild(place(make("span", "ripple"), { left: x, top: y }));
  setTimeout(() => ring.remove(), 700);
}

/**
 * @param {string} sentence
 * @param {boolean} isOff
 */
function say(sentence, isOff) {
  write("off", sentence);
  byId("off").hidden = !isOff;
}

let isReporting = false;

/** @param {State} state */
function show({ game, typed, keypad, is_simulated }) {
  if (!keypad) return;
  showKeypad(keypad);
  write("headline", game.headline);
  byId("headline").classList.toggle("hitch", game.has_hitch);
  showBoard(byId("board"), game.rows, typed);
  colourKeys(byId("keyboard"), game.rows);
  if (is_simulated) {
    const [width, height] = keypad.size;
    document.body.classList.add("is-simulated");
    byId("screen").style.scale = String(0.94 * Math.min(innerWidth / width, innerHeight / height));
  } else if (!isReporting) {
    // Not before the keys are drawn, since a report lets the robot tap.
    isReporting = true;
    void keepReporting({ onTouch: ripple, say });
  }
}

keepAwake(() => {});
void follow("state", PAUSE_MS, show);
