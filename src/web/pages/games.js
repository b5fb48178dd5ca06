// The list of past games, a page at a time.

import { get } from "./api.js";
import { smallRow } from "./board.js";
import { byId, html, onClick, setText, whenChanged } from "./dom.js";
import { gameNamed, offerGames } from "./kinds.js";
import { Latest } from "./latest.js";
import { showNotice } from "./notice.js";
import { openReplay } from "./replay.js";
import { statisticsCards } from "./statistics.js";
import { count, duration, sentence, when } from "./text.js";

/** @import { GameRecord, Games } from "./types.js" */

const PAGE = 10;

const filter = byId("games-filter", HTMLSelectElement);
const requests = new Latest();
let skip = 0;

export function loadGames() {
  requests.run(
    (signal) => get("/api/games", { game: filter.value, skip, limit: PAGE }, signal),
    (/** @type {Games} */ page) => {
      const help = page.unreadable.join("\n");
      showNotice(
        byId("games-problem"),
        help ? { message: "Some records were left out", help } : null,
      );
      showPage(page);
      byId("no-games").hidden = page.total + page.unreadable.length > 0;
    },
    (problem) => {
      showNotice(byId("games-problem"), problem);
      byId("no-games").hidden = true;
    },
  );
}

/** @type {(page: Games) => void} */
const showPage = whenChanged(({ total, games, statistics }) => {
  byId("statistics").replaceChildren(...statistics.flatMap(statisticsCards));
  byId("game-list").replaceChildren(...games.map(listItem));
  byId("pager").hidden = total <= PAGE && skip === 0;
  setText(byId("games-range"), `${skip + 1}–${skip + games.length} of ${total}`);
  byId("games-newer", HTMLButtonElement).disabled = skip === 0;
  byId("games-older", HTMLButtonElement).disabled = skip + PAGE >= total;
});

/** @param {GameRecord} game */
function listItem(game) {
  const { guesses, words, venue, hard, seconds, ended, won, unconfirmed } = game;
  const length = guesses.length || count(words.length, "word", "words");
  const verdict = won ? `Won in ${length}` : "Lost";
  const result = unconfirmed ? "Unconfirmed" : verdict;
  const title = gameNamed(game.game)?.title ?? game.game;
  const facts = [when(ended), sentence(venue), hard && "hard mode", duration(seconds)];
  const button = html(
    "button",
    { type: "button" },
    html("span", { class: "badge" }, title),
    html("strong", {}, result),
    ...guesses.slice(-1).map(smallRow),
    html("span", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
  );
  button.addEventListener("click", () => openReplay(game, `${title} · ${result}`));
  return html("li", {}, button);
}

/** @param {number} pages */
function turn(pages) {
  skip = Math.max(0, skip + pages * PAGE);
  loadGames();
}

offerGames(filter);
filter.addEventListener("change", () => turn(-Infinity));
onClick("games-newer", () => turn(-1));
onClick("games-older", () => turn(1));
