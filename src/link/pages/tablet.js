// The touch page: the pattern that a camera finds, and a mark for each touch.

import { keepReporting } from "./reporter.js";
import { request } from "./request.js";

/** @typedef {{side: number, dot: number, tiles: {centre: [number, number], has_dot: boolean}[]}} Pattern */

const status = /** @type {Element} */ (document.querySelector("#status"));
const canvas = /** @type {Element} */ (document.querySelector("#pattern"));
let drawnSize = "";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} sentence
 * @param {boolean} isOff
 */
function say(sentence, isOff) {
  if (status.textContent !== sentence) status.textContent = sentence;
  document.body.classList.toggle("is-off", isOff);
}

/** @param {number[]} size */
async function drawPattern(size) {
  if (String(size) === drawnSize) return;
  const response = await request("pattern", size);
  if (!response.ok) return;
  /** @type {Pattern} */
  const { side, dot, tiles } = await response.json();
  const shapes = tiles.flatMap(({ centre: [x, y], has_dot }) => [
    shape("rect", { class: "tile", x: x - side / 2, y: y - side / 2, width: side, height: side }),
    ...(has_dot ? [shape("circle", { class: "dot", cx: x, cy: y, r: dot / 2 })] : []),
  ]);
  canvas.replaceChildren(...shapes);
  drawnSize = String(size);
}

/** @param {{x: number, y: number}} touch */
function mark({ x, y }) {
  const ring = canvas.appendChild(shape("circle", { class: "mark", cx: x, cy: y, r: 22 }));
  ring.addEventListener("animationend", () => ring.remove());
}

void keepReporting({ onTouch: mark, draw: drawPattern, say });
