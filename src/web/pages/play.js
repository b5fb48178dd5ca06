// Starting and holding a game.

import { act } from "./actions.js";
import { byId, html, onClick, onSubmit, setText, whenChanged } from "./dom.js";
import { showGame } from "./game.js";
import { whyBusy } from "./job.js";
import { gameNamed, offerGames } from "./kinds.js";
import { showNotice } from "./notice.js";
import { lettersOf } from "./rows.js";
import { sentence } from "./text.js";
import { startJob } from "./unfinished.js";

/** @import { GameEntry, Remark, Status } from "./types.js" */

const games = byId("play-game", HTMLSelectElement);
const chosenGame = offerGames(games);
const goal = byId("play-goal", HTMLSelectElement);
const puzzle = byId("play-puzzle", HTMLInputElement);
const hard = byId("play-hard", HTMLInputElement);
const opener = byId("play-opener", HTMLInputElement);
const secret = byId("play-answer", HTMLInputElement);
const colours = byId("play-colours", HTMLSelectElement);
const [pause, resume] = [byId("pause", HTMLButtonElement), byId("resume")];

/** @type {Status | undefined} */
let status;

/** @type {(hasCamera: boolean) => void} */
const offerCamera = whenChanged((hasCamera) => {
  byId("colours-by-camera", HTMLOptionElement).disabled = !hasCamera;
  colours.value = hasCamera ? "camera" : "tiles";
});

/** @type {(problem: Remark | null) => void} */
const showCalibrationProblem = whenChanged((problem) => {
  byId("needs-calibration").hidden = !problem;
  // Its help is for the command line; the page has its own.
  showNotice(byId("calibration-problem"), problem && { message: problem.message });
});

/** @type {(entry: GameEntry) => void} */
const offerOptions = whenChanged(({ cells }) => {
  setText(byId("play-colours-name"), cells ? "Results" : "Colours");
  setText(byId("colours-by-user"), cells ? "By me" : "By tiles");
  goal.replaceChildren(...(cells?.goals ?? []).map((name) => html("option", {}, name)));
  goal.value = cells?.usual_goal ?? "";
  byId("play-goal-field").hidden = !goal.value;
  setText(byId("play-puzzle-hint"), sentence(cells?.puzzle_hint ?? ""));
  [puzzle.value, puzzle.placeholder] = ["", cells?.example ?? ""];
});

/** @type {(played: [name: string | undefined, isUnderWay: boolean]) => void} */
const followGame = whenChanged(([name, isUnderWay]) => {
  // The first status has a game too, if there has been one.
  if (name && (isUnderWay || !status)) games.value = name;
});

/** @param {Status} next */
export function showPlay(next) {
  followGame([next.game?.game, next.job?.kind === "game"]);
  status = next;
  offerCamera(next.has_camera);
  showChosen();
}

function showChosen() {
  const entry = chosenGame();
  offerOptions(entry);
  showGame(entry, status?.game ?? null);
  if (status) showControls(entry, status);
}

/**
 * @param {GameEntry} entry
 * @param {Status} status
 */
function showControls({ cells }, status) {
  const { job, game, simulated, machine } = status;
  // It is the keyboard's. Once there is a file, another game may well be in it.
  const problem = cells && machine ? null : status.calibration_problem;
  showCalibrationProblem(problem);
  byId("play-answer-field").hidden = !simulated || Boolean(cells);
  const isTold = colours.value === "tiles";
  byId("play-puzzle-field").hidden = puzzle.disabled = !cells || !(simulated || isTold);
  puzzle.required = !simulated;

  byId("play-options", HTMLFieldSetElement).disabled = Boolean(job);
  byId("play-start", HTMLButtonElement).disabled = Boolean(job ?? problem);
  const isChosen = game?.game === games.value;
  setText(
    byId("carry-on"),
    `Carry on${game && !isChosen ? ` ${gameNamed(game.game)?.title}` : ""}`,
  );
  byId("carry-on").hidden = Boolean(job) || !game?.can_carry_on;
  setText(byId("play-busy"), whyBusy(status));

  const state = job?.kind === "game" ? job.state : null;
  const hadFocus = pause.matches(":focus") || resume.matches(":focus");
  pause.hidden = state === "pausing" || state === "paused";
  pause.disabled = state !== "running";
  resume.hidden = !pause.hidden;
  if (hadFocus) (pause.hidden ? resume : pause).focus({ preventScroll: true });
}

/** @param {HTMLInputElement} input */
function wordIn(input) {
  return lettersOf(input.value).join("") || undefined;
}

showChosen();
games.addEventListener("change", showChosen);
colours.addEventListener("change", showChosen);
onSubmit("play-form", () => {
  const { game, cells } = chosenGame();
  const typed = puzzle.disabled ? "" : puzzle.value.trim();
  const options = cells
    ? { puzzle: typed || undefined, goal: goal.value || undefined }
    : { hard: hard.checked, opener: wordIn(opener), answer: wordIn(secret) };
  startJob("/api/play", { game, colours: colours.value, ...options });
});
onClick("carry-on", () => {
  // A game of cells goes on as it began.
  const canChange = !gameNamed(status?.game?.game ?? "")?.cells;
  act("/api/play", { carry_on: true, colours: canChange ? colours.value : undefined });
});
onClick("pause", () => act("/api/pause"));
onClick("resume", () => act("/api/resume"));
