// A game of cells as a drawing: its letters, and its words on them.

import { html, svg } from "./dom.js";
import { capitals } from "./text.js";

/** @import { CellBoard, Cells, Trail } from "./types.js" */

/** As shares of a cell's size. */
const DISC_RADIUS = 0.5;
const HEXAGON_RADIUS = 0.7;

/**
 * @param {SVGSVGElement} drawing
 * @param {Cells} cells
 * @param {CellBoard | null | undefined} board With none, the cells are blank.
 * @param {Trail | null} [spelling] The word that is being tapped.
 */
export function drawFigure(drawing, cells, board, spelling) {
  const { centres, size, trails_stay } = cells;
  const letters = Array.from(board?.letters ?? "", capitals);
  const taken = (board?.trails ?? []).slice(trails_stay ? 0 : -1);
  const trails = [
    ...(spelling && !trails_stay ? [] : taken).map((trail) => ({
      path: trail.cells,
      state: trail.special ? "special" : "taken",
    })),
    ...(spelling ? [{ path: spelling.cells, state: "spelling" }] : []),
  ];
  // Hexagons leave no room between them for a line.
  const lines = (cells.hexagons ? [] : trails).map(({ path, state }) =>
    svg("polyline", { "data-state": state, points: path.map((cell) => centres[cell]).join(" ") }),
  );
  const faces = centres.map(([x, y], cell) => {
    const state = trails.filter(({ path }) => path.includes(cell)).at(-1)?.state ?? "plain";
    return svg(
      "g",
      { "data-state": state, transform: `translate(${x} ${y})` },
      outline(cells, cell),
      svg("text", { "font-size": 0.55 * size }, letters[cell] ?? ""),
    );
  });
  const [width, height] = [0, 1].map(
    (axis) => 2 * Math.max(...centres.map((centre) => Math.abs(centre[axis]))) + 1.5 * size,
  );
  drawing.setAttribute("viewBox", [-width / 2, -height / 2, width, height].join(" "));
  drawing.setAttribute("aria-label", board ? `The letters ${letters.join(" ")}` : "A blank board");
  drawing.replaceChildren(...lines, ...faces);
}

/**
 * @param {Cells} cells
 * @param {number} cell
 */
function outline({ size, hexagons, accent }, cell) {
  const look = { class: cell === accent ? "face accent" : "face" };
  if (!hexagons) return svg("circle", { ...look, r: DISC_RADIUS * size });
  const corners = Array.from({ length: 6 }, (_, corner) =>
    [Math.cos, Math.sin].map((part) => HEXAGON_RADIUS * size * part((corner * Math.PI) / 3)),
  );
  return svg("polygon", { ...look, points: corners.join(" ") });
}

/**
 * A word in a list. One that the game sets apart has a star, so that colour is not the only sign.
 * @param {{word: string, special?: boolean}} trail
 */
export function listedWord({ word, special }) {
  return html("li", special ? { class: "special" } : {}, capitals(word), special ? " ★" : "");
}
