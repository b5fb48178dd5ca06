// The bed from above, in millimetres: its keys, the planned path and the carriage.

import { byId, onClick, setText, svg, whenChanged } from "./dom.js";
import { capitals } from "./text.js";

/** @import { Key, Machine, Path, Point, Status, Waypoint } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const SYMBOLS = { enter: "↵", backspace: "←", restart: "↺" };
/** Around the drawing, as a share of its width. */
const MARGIN = 0.05;

const drawing = byId("bed", SVGSVGElement);
const carriage = byId("carriage", SVGGElement);
const zoom = byId("bed-zoom");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Machine | null} */
let machine = null;
let frame = 0;

/** @param {Status} status */
export function showBed({ machine, path, calibration, now_ms }) {
  showMachine(machine);
  showPath(path);
  for (const key of drawing.querySelectorAll(".key")) {
    key.classList.toggle("target", key.getAttribute("data-key") === calibration?.target);
  }
  // Until it has been parked, nothing knows where the carriage is.
  carriage.classList.toggle("lost", calibration?.position === null);
  cancelAnimationFrame(frame);
  if (path?.points.length) follow(path.points, performance.now() - (now_ms - path.started_ms));
  else placeCarriage(calibration?.position ?? [0, 0], false);
}

/** @type {(machine: Machine | null) => void} */
const showMachine = whenChanged((next) => {
  machine = next;
  byId("bed-card").hidden = !next;
  if (!next) return;
  const [width, height] = next.travel_mm;
  byId("bed-plan", SVGGElement).replaceChildren(
    svg("rect", { class: "surface", width, height, rx: 2 }),
    svg("path", { class: "home", d: "M0 14V0H14" }),
    svg("text", { class: "home-label", x: 9, y: 17 }, "Home"),
    ...next.keys.map(drawKey),
  );
  zoom.hidden = next.keys.length === 0;
  setText(byId("bed-caption"), `${width} × ${height} mm. Home is at the back left.`);
  frameView();
});

/** @param {Key} key */
function drawKey({ key, centre: [x, y], corners }) {
  const sides = [1, 3].map((corner) => distance(corners[0], corners[corner]));
  // A cell's letter changes with the puzzle.
  const label = SYMBOLS[key] ?? (key.startsWith("cell ") ? "" : capitals(key));
  return svg(
    "g",
    { class: "key", "data-key": key },
    svg("polygon", { points: corners.join(" ") }),
    svg("text", { x, y, "font-size": 0.7 * Math.min(...sides) }, label),
  );
}

/** Fits the view to the whole bed, or to the keys. */
function frameView() {
  if (!machine) return;
  const isZoomed = zoom.getAttribute("aria-pressed") === "true" && machine.keys.length > 0;
  const points = isZoomed
    ? machine.keys.flatMap((key) => key.corners)
    : [[0, 0], machine.travel_mm];
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = MARGIN * width;
  const box = [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
  drawing.setAttribute("viewBox", box.join(" "));
}

/** @type {(path: Path | null) => void} */
const showPath = whenChanged((path) => {
  const points = path?.points ?? [];
  const taps = points.filter((point) => point.down);
  byId("bed-path", SVGGElement).replaceChildren(
    svg("polyline", { points: points.map((point) => point.at).join(" ") }),
    ...taps.map(({ at: [cx, cy] }) => svg("circle", { cx, cy, r: 3.5 })),
  );
});

/**
 * Moves the carriage along a path, and rests when it is at the end.
 * @param {Waypoint[]} points
 * @param {number} startedMs By this page's clock.
 */
function follow(points, startedMs) {
  const ms = performance.now() - startedMs;
  const next = points.findIndex((point) => point.ms > ms);
  if (next === -1) {
    placeCarriage(points[points.length - 1].at, false);
    return;
  }
  const [from, to] = [points[Math.max(next - 1, 0)], points[next]];
  const share = next === 0 || reducedMotion.matches ? 0 : (ms - from.ms) / (to.ms - from.ms);
  const [x, y] = from.at.map((start, axis) => start + share * (to.at[axis] - start));
  placeCarriage([x, y], from.down && distance(from.at, [x, y]) < 1);
  frame = requestAnimationFrame(() => follow(points, startedMs));
}

/**
 * @param {Point} at
 * @param {boolean} isDown
 */
function placeCarriage(at, isDown) {
  carriage.setAttribute("transform", `translate(${at.join(" ")})`);
  carriage.classList.toggle("down", isDown);
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

onClick("bed-zoom", () => {
  zoom.setAttribute("aria-pressed", String(zoom.getAttribute("aria-pressed") !== "true"));
  frameView();
});
