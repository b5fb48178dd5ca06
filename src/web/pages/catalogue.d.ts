// The server makes `catalogue.js` from its list of games.

import type { GameEntry } from "./types.js";

export const GAMES: GameEntry[];
