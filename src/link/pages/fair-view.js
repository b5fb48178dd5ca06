// The full-screen view: the robot's board and thinking, the race, the tally and the visitors' code.

import { showBoard } from "./fair-board.js";
import { byId, count, follow, make, onChange, write } from "./fair-state.js";
import { keepAwake } from "./wake-lock.js";

/** @import { Game, Standing } from "./fair-state.js" */
/** @typedef {{guess: string, why: string, fit: number, likeliest: string[], alternatives: {guess: string}[]}} Thought */
/** @typedef {{name: string, marks: string[], standing: Standing, is_due: boolean}} Racer */

/**
 * @typedef {object} Tally
 * @property {number} rounds
 * @property {number[]} won_in
 * @property {number} lost
 * @property {number} visitors_words
 * @property {number} racers_won
 * @property {number} racers_lost
 * @property {{answer: string, won_in: number | null}[]} recent
 */

/** @typedef {{game: Game, typed: string, thoughts: Thought[], racers: Racer[], entrants: number, tally: Tally}} State */

const PAUSE_MS = 150;

/**
 * @param {string} label
 * @param {number} share
 * @param {string} value
 */
function bar(label, share, value) {
  const fill = make("span", "fill");
  fill.style.setProperty("--share", String(share));
  return make("li", "", make("span", "label", label), make("span", "track", fill, value));
}

const showThoughts = onChange((/** @type {Thought[]} */ thoughts) => {
  const thought = thoughts.at(-1);
  byId("thought").hidden = !thought;
  byId("no-thought").hidden = Boolean(thought);
  if (!thought) return;
  const { guess, why, fit, likeliest, alternatives } = thought;
  write("guess", guess);
  write("why", `${why}.`);
  write("fit", `${count(fit, "word", "words")} could be the answer`);
  const words = likeliest.map((word) => make("li", word === guess ? "chosen" : "", word));
  byId("likeliest").replaceChildren(...words);
  const others = alternatives.map((other) => other.guess.toUpperCase()).join(", ");
  write("alternatives", fit > 2 && others ? `It also weighed ${others}.` : "");
  // Each guess divides the field, so the bars are logarithmic.
  const share = (/** @type {number} */ words) => Math.log1p(words) / Math.log1p(thoughts[0].fit);
  byId("narrowing").replaceChildren(
    ...thoughts.map((it) => bar(it.guess, share(it.fit), it.fit.toLocaleString("en"))),
  );
});

const showRacers = onChange((/** @type {Racer[]} */ racers) => {
  byId("race").hidden = racers.length === 0;
  const lanes = racers.map(({ name, marks, standing, is_due }) => {
    const board = make("div", "board");
    showBoard(
      board,
      marks.map((row) => ({ word: "", marks: row })),
    );
    const state = { won: "won!", left: "left", racing: is_due ? "thinking" : "ready" }[standing];
    return make("li", standing, board, make("b", "", name), make("span", "", state));
  });
  byId("racers").replaceChildren(...lanes);
});

const showTally = onChange((/** @type {Tally} */ tally) => {
  const { rounds, won_in, lost, racers_won, racers_lost, recent } = tally;
  const guesses = won_in.reduce((sum, games, index) => sum + games * (index + 1), 0);
  write("rounds", rounds.toLocaleString("en"));
  write("average", rounds > lost ? (guesses / (rounds - lost)).toFixed(2) : "–");
  write("given", tally.visitors_words);
  write("races", `${racers_won} : ${racers_lost}`);
  const games = [...won_in, lost];
  const most = Math.max(1, ...games);
  const label = (/** @type {number} */ index) => (index < won_in.length ? `${index + 1}` : "X");
  byId("won-in").replaceChildren(
    ...games.map((it, index) => bar(label(index), it / most, `${it}`)),
  );
  byId("recent").replaceChildren(
    ...recent.map((it) => make("li", "", it.answer, make("b", "", `${it.won_in ?? "X"}`))),
  );
});

/** @param {State} state */
function status({ game, entrants }) {
  const parts = [
    game.round > 0 && `Round ${game.round}`,
    game.seconds_left !== null && `${game.seconds_left} s to guess`,
    game.phase === "resting" && "resting until the next",
    game.queued > 0 && count(game.queued, "word waits", "words wait"),
    entrants > 0 && count(entrants, "racer waits", "racers wait"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {State} state */
function show(state) {
  const { game, typed, thoughts, racers, tally } = state;
  write("headline", game.headline);
  byId("headline").classList.toggle("hitch", game.has_hitch);
  write("status", status(state));
  showBoard(byId("board"), game.rows, typed);
  showThoughts(thoughts);
  showRacers(racers);
  showTally(tally);
}

const button = byId("full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());
keepAwake(() => {});
void follow("state", PAUSE_MS, show);
