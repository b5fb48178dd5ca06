// A visitor's page: watch the robot, give it a word, or race it.

import { colourKeys, LENGTH, makeKey, showBoard } from "./fair-board.js";
import { byId, count, follow, make, write } from "./fair-state.js";
import { request } from "./request.js";

/** @import { Game, Row, Standing } from "./fair-state.js" */
/** @typedef {{name: string, rows: Row[], standing: Standing, is_due: boolean}} Racer */
/** @typedef {{game: Game, place_in_queue: number | null, is_giver: boolean, is_entered: boolean, racer: Racer | null}} State */

const PAUSE_MS = 600;
const TIMEOUT_MS = 5000;
const KEYS = [[..."qwertyuiop"], [..."asdfghjkl"], ["enter", ..."zxcvbnm", "backspace"]];

/** A reload, or a second scan of the code, keeps the visitor's place in the queue and in the race. */
function identify() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  const drawn = (high >>> 11) * 2 ** 32 + low;
  try {
    return Number((localStorage.visitor ??= drawn));
  } catch {
    return drawn;
  }
}

const visitor = identify();
/** @type {State | undefined} */
let state;
/**
 * The last that was seen of the visitor's race. It stays up after the robot has gone on.
 * @type {{game: Game, racer: Racer} | null}
 */
let race = null;
let [typed, isGiving, isSending, leftRound, answeredAt] = ["", false, false, 0, 0];

/** @param {{game: Game, racer: Racer}} race */
function describeRace({ game, racer }) {
  const answer = game.answer?.toUpperCase();
  if (racer.standing === "won") return `You beat the robot, in ${racer.rows.length}!`;
  if (answer) {
    const isLost = game.rows.at(-1)?.word !== game.answer;
    return `It was ${answer}. ${isLost ? "It beat you both." : "The robot got there first."}`;
  }
  if (racer.standing === "left" || game.round !== state?.game.round)
    return "The robot has gone on without you.";
  if (racer.is_due) return `Your turn: ${game.seconds_left} s`;
  if (game.has_hitch) return game.headline;
  return game.phase === "racers" ? "Waiting for the other racers." : "The robot's turn.";
}

/** @param {State} state */
function describeVisitor({ game, place_in_queue, is_giver, is_entered }) {
  const ahead = (place_in_queue ?? 0) - 1;
  return [
    is_giver && (game.answer ? "That was your word." : "It is playing your word now."),
    ahead === 0 && "Your word is next.",
    ahead > 0 && `Your word has ${count(ahead, "other", "others")} ahead of it.`,
    is_entered && "You are in the next race. Stay on this page.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Within a round, only a newcomer takes a waiting visitor off a queue.
 * @param {State} old
 * @param {State} news
 */
function hasLostPlace(old, news) {
  const lostWord = old.place_in_queue !== null && news.place_in_queue === null;
  const lostRace = old.is_entered && !news.is_entered && !news.racer;
  return old.game.round === news.game.round && (lostWord || lostRace);
}

function isRacing() {
  const isOn = race?.game.round === state?.game.round && !race?.game.answer;
  return isOn && race?.racer.standing === "racing";
}

function draw() {
  if (!state) return;
  const shown = race ? "racing" : isGiving ? "giving" : "watching";
  for (const id of ["racing", "giving", "watching"]) byId(id).hidden = id !== shown;
  byId("keyboard").hidden = !(race ? isRacing() : isGiving);
  byId("back").hidden = race ? isRacing() : !isGiving;
  colourKeys(byId("keyboard"), race ? [...race.racer.rows, ...race.game.rows] : []);
  if (race) {
    write("headline", describeRace(race));
    write("name", `You are ${race.racer.name}`);
    showBoard(byId("own"), race.racer.rows, isRacing() ? typed : "");
    showBoard(byId("rival"), race.game.rows);
  } else if (isGiving) {
    write("headline", "Give the robot a secret word.");
    showBoard(byId("secret"), [], typed, 1);
  } else {
    write("headline", state.game.headline);
    write("standing", describeVisitor(state));
    showBoard(byId("board"), state.game.rows);
    byId("give").toggleAttribute("disabled", state.place_in_queue !== null);
    byId("join").toggleAttribute("disabled", state.is_entered);
  }
  byId("headline").classList.toggle("is-due", isRacing() && race?.racer.is_due === true);
}

/**
 * @param {State} news
 * @param {number} askedAt
 */
function hear(news, askedAt) {
  // An answer that was on its way during a request would undo what that did.
  if (askedAt < answeredAt) return;
  if (state && hasLostPlace(state, news))
    write("refusal", "Your place went to someone else. Try again after this round.");
  state = news;
  const { game, racer } = news;
  if (racer && game.round !== leftRound) {
    if (race?.game.round !== game.round) [typed, isGiving] = ["", false];
    race = { game, racer };
  }
  draw();
}

/**
 * @param {string} route
 * @param {{word?: string}} fields
 */
async function send(route, fields) {
  isSending = true;
  try {
    const response = await request(route, { visitor, ...fields }, TIMEOUT_MS);
    write("refusal", response.ok ? "" : await response.text());
    if (response.ok) {
      const news = await response.json();
      [typed, isGiving, answeredAt] = ["", false, performance.now()];
      hear(news, answeredAt);
    }
  } catch {
    write("refusal", "The robot did not answer. Try again.");
  } finally {
    isSending = false;
  }
}

/** @param {string} key */
function press(key) {
  if (byId("keyboard").hidden || isSending) return;
  write("refusal", "");
  if (key === "backspace") typed = typed.slice(0, -1);
  else if (key !== "enter") typed = (typed + key).slice(0, LENGTH);
  else if (typed.length < LENGTH) write("refusal", "A word has five letters.");
  else void send(race ? "guess" : "word", { word: typed });
  draw();
}

/** @param {boolean} toGive */
function turnTo(toGive) {
  [leftRound, race, typed, isGiving] = [race?.game.round ?? leftRound, null, "", toGive];
  write("refusal", "");
  draw();
}

for (const names of KEYS) {
  const keys = names.map((name) => makeKey("button", name));
  keys.forEach((key, index) => key.addEventListener("click", () => press(names[index])));
  byId("keyboard").append(make("div", "", ...keys));
}
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isForAButton = key === "enter" && document.activeElement?.matches("button:focus-visible");
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isPlain && !isForAButton && KEYS.flat().includes(key)) press(key);
});
byId("give").addEventListener("click", () => turnTo(true));
byId("back").addEventListener("click", () => turnTo(false));
byId("join").addEventListener("click", () => send("race", {}));
void follow(`state?visitor=${visitor}`, PAUSE_MS, hear);
