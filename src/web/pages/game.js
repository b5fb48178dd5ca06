// The current or last game, or a blank board if the user has turned to another.

import { byId, setText, whenChanged } from "./dom.js";
import { drawFigure, listedWord } from "./figure.js";
import { showRows } from "./game-rows.js";
import { showSort } from "./kinds.js";
import { capitals, phrase, sentence } from "./text.js";

/** @import { Cells, CellsGame, Game, GameEntry, RowsGame } from "./types.js" */

/**
 * @param {GameEntry} entry
 * @param {Game | null} last
 */
export function showGame({ game: name, cells }, last) {
  const game = last?.game === name ? last : null;
  showSort(byId("play-section"), cells ? "cells" : "rows");
  showRows(cells ? null : /** @type {RowsGame | null} */ (game));
  if (cells) showCells({ cells, game: /** @type {CellsGame | null} */ (game) });
}

/** @type {(shown: {cells: Cells, game: CellsGame | null}) => void} */
const showCells = whenChanged(({ cells, game }) => {
  const { board, spelling, standing, refused = [] } = game ?? {};
  drawFigure(byId("figure", SVGSVGElement), cells, board, spelling);
  setText(byId("clue"), phrase(board?.clue ?? ""));
  setText(byId("standing"), sentence(standing ?? ""));
  setText(byId("spelling"), spelling ? `Tapping ${capitals(spelling.word)}` : "");
  byId("taken").replaceChildren(...(board?.trails ?? []).map(listedWord));
  byId("refused").replaceChildren(...refused.map((word) => listedWord({ word })));
});
