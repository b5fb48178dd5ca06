// The replay of a game of cells. A record with no board that can be drawn still has its words.

import { byId, setText } from "./dom.js";
import { drawFigure, listedWord } from "./figure.js";
import { count, phrase } from "./text.js";

/** @import { Cells, GameRecord, Replay } from "./types.js" */

const figure = byId("replay-figure", SVGSVGElement);

/**
 * @param {GameRecord} record
 * @param {Cells | null | undefined} cells
 * @returns {Replay}
 */
export function cellsReplay({ board, words, refused }, cells) {
  const played = board?.trails ?? words.map((word) => ({ word }));
  const canDraw = board && cells && [...board.letters].length === cells.centres.length;
  figure.toggleAttribute("hidden", !canDraw);
  setText(byId("replay-clue"), phrase(board?.clue ?? ""));
  byId("replay-refused").replaceChildren(...refused.map((word) => listedWord({ word })));
  const refusals = refused.length > 0 ? `, and ${refused.length} refused` : "";
  return {
    steps: played.length,
    step: "word",
    show(steps) {
      if (canDraw) drawFigure(figure, cells, { ...board, trails: board.trails.slice(0, steps) });
      const progress = `${steps} of ${count(played.length, "word", "words")}`;
      setText(byId("replay-progress"), progress + refusals);
      byId("replay-taken").replaceChildren(...played.slice(0, steps).map(listedWord));
    },
  };
}
