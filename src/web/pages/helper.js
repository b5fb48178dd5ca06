// The helper: a board that the user fills in, and the solver's view of it.

import { Board } from "./board.js";
import { byId, isField, onClick, onSubmit, setText } from "./dom.js";
import { DOUBLE_TAP_MS } from "./double-tap.js";
import { BLANK, copyLink, readLink, writeLink } from "./helper-link.js";
import { endsUncoloured, isOver, newRow } from "./helper-position.js";
import { Results } from "./helper-results.js";
import { onRowButton, showRowButtons } from "./helper-rows.js";
import { Screenshots } from "./helper-screenshots.js";
import { showNotice } from "./notice.js";
import { cycleMark, lettersOf, USUAL_LENGTH } from "./rows.js";
import { capitals } from "./text.js";

/** @import { Position } from "./helper-position.js" */
/** @import { Remark, Row } from "./types.js" */

const input = byId("guess", HTMLInputElement);
const hardMode = byId("hard", HTMLInputElement);
const lengths = byId("length", HTMLSelectElement);
const heights = byId("height", HTMLSelectElement);

const linked = readLink();
let position = linked ?? BLANK;
/** @type {Position[]} */
const earlier = [];
let length = position.rows[0]?.marks.length ?? position.length ?? USUAL_LENGTH;
let board = makeBoard(position);
/** @type {number | null} The index of the row whose word is in the field. */
let editing = null;
/** @type {Row[] | undefined} Rows whose colours are meant, even if none has been tapped. */
let vouchedFor;
/** @type {number | undefined} */
let pendingReveal;

const results = new Results({
  onPick: pick,
  onMend: ({ row, marks }) => changeRow(row - 1, { marks }),
  onFault: (row) => board.markFault(row),
  onLength(wordLength) {
    length = wordLength;
    showBoard();
  },
});
const screenshots = new Screenshots(
  ({ rows, typed, word_length, max_guesses }) => {
    stopEditing();
    input.value = typed ?? "";
    vouchedFor = rows;
    edit({
      rows,
      height: max_guesses,
      length: word_length === length ? position.length : word_length,
    });
  },
  showBoard,
  say,
);

/** @param {Position} shape */
function makeBoard({ height }) {
  return new Board(byId("board"), { height, onTap: tapTile });
}

/** @param {Remark | null} remark */
function say(remark) {
  showNotice(byId("message"), remark);
}

function typed() {
  return lettersOf(input.value).slice(0, length);
}

function showBoard() {
  input.classList.toggle("veiled", capitals(input.value.toLowerCase()).includes("*"));
  const { rows, hard, height } = position;
  const isClosed = isOver(position) && editing === null;
  board.show({ rows, typing: editing === null ? typed().join("") : "", length });
  showRowButtons({ filled: rows.length, height, editing });
  hardMode.checked = hard;
  [lengths.value, heights.value] = [String(length), String(height)];
  for (const option of heights.options) option.disabled = Number(option.value) < rows.length;
  input.maxLength = length;
  input.placeholder = isClosed ? "Game over" : `${length} letters`;
  input.readOnly = isClosed;
  byId("add", HTMLButtonElement).disabled = isClosed;
  setText(byId("add"), editing === null ? "Add guess" : `Change row ${editing + 1}`);
  byId("how-to").hidden = editing !== null;
  byId("editing").hidden = editing === null;
  byId("undo").setAttribute("aria-disabled", String(earlier.length === 0 && !input.value));
  const isBlank = rows.length === 0 && !input.value && byId("puzzle").hidden;
  byId("clear").setAttribute("aria-disabled", String(isBlank));
}

/** Whatever was said of the board as it stood no longer holds. */
function showChange() {
  clearTimeout(pendingReveal);
  screenshots.cancel();
  say(null);
  showNotice(byId("picked"), null);
  showBoard();
}

/** @param {Position} next */
function moveTo(next) {
  if (next.height !== position.height) board = makeBoard(next);
  position = next;
  length = position.rows[0]?.marks.length ?? position.length ?? length;
  results.show(position, position.rows !== vouchedFor && endsUncoloured(position.rows));
  stopEditing();
  if (isOver(position)) input.value = "";
  setText(byId("copy-link"), "Copy link");
  showChange();
  writeLink(position);
}

/** @param {Partial<Position>} change */
function edit(change) {
  earlier.push(position);
  moveTo({ ...position, ...change });
}

function undo() {
  const wasTyping = input.value !== "" || editing !== null;
  input.value = "";
  moveTo((!wasTyping && earlier.pop()) || position);
}

/** @param {string} word */
function addRow(word) {
  if (isOver(position)) return;
  input.value = "";
  edit({ rows: [...position.rows, newRow(word, position.rows)] });
}

/**
 * @param {number} index
 * @param {Partial<Row>} change
 */
function changeRow(index, change) {
  edit({ rows: position.rows.with(index, { ...position.rows[index], ...change }) });
}

/**
 * A listed word is only typed. It has not been played yet, so it has no colours to advise from.
 * @param {string} word
 */
function pick(word) {
  if (isOver(position)) return;
  stopEditing();
  input.value = word;
  showBoard();
  clearTimeout(pendingReveal);
  pendingReveal = setTimeout(() => {
    showChange();
    showNotice(byId("picked"), {
      message: `Play ${capitals(word)}, then tap its tiles to match the game.`,
      help: "If it has no new colour, press Add guess.",
    });
    byId("guess-form").scrollIntoView({ block: "nearest" });
    byId(`board-${position.rows.length + 1}-1`).focus();
  }, DOUBLE_TAP_MS);
}

/** @param {number} index */
function startEditing(index) {
  editing = index;
  input.value = position.rows[index].word;
  showChange();
  input.focus();
  input.select();
}

function stopEditing() {
  if (editing !== null) input.value = "";
  editing = null;
}

/**
 * @param {number} index
 * @param {number} column
 */
function tapTile(index, column) {
  if (index === position.rows.length) addRow(typed().join(""));
  changeRow(index, { marks: cycleMark(position.rows[index].marks, column) });
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { key, ctrlKey, metaKey, shiftKey, repeat } = event;
  const last = position.rows.at(-1);
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() !== "z" || shiftKey) return;
    event.preventDefault();
    undo();
  } else if (key === "Escape" && editing !== null) {
    undo();
  } else if (key === "Backspace" && !input.value && last && !repeat && editing === null) {
    edit({ rows: position.rows.slice(0, -1) });
    input.value = last.word;
    input.focus();
  } else if (/^(\p{L}|Dead|Backspace)$/u.test(key) && !isField(event.target)) {
    // The key goes where the focus is by then, so typing works from anywhere on the page.
    input.focus();
  }
}

addEventListener("keydown", pressKey);
input.addEventListener("input", showChange);
hardMode.addEventListener("change", () => edit({ hard: hardMode.checked }));
lengths.addEventListener("change", () => {
  input.value = "";
  edit({ rows: [], length: Number(lengths.value) });
});
heights.addEventListener("change", () => edit({ height: Number(heights.value) }));
onSubmit("guess-form", () => {
  if (typed().length !== length) say({ message: `A guess has ${length} letters.` });
  else if (editing === null) addRow(typed().join(""));
  else changeRow(editing, { word: typed().join("") });
});
onRowButton(startEditing);
onClick("remove-row", () => edit({ rows: position.rows.filter((_, index) => index !== editing) }));
onClick("keep-row", undo);
onClick("vouch", () => {
  vouchedFor = position.rows;
  moveTo(position);
});
onClick("undo", undo);
onClick("clear", () => {
  input.value = "";
  if (position.rows.length > 0) edit({ rows: [] });
  else moveTo(position);
});
onClick("copy-link", async () => {
  if (await copyLink(position)) setText(byId("copy-link"), "Copied");
  else
    say({ message: "The link could not be copied.", help: "Check the connection, and try again." });
});

moveTo(position);
if (!linked) {
  say({
    message: "This link's rows could not be read, so the board is empty.",
    help: "A link has up to ten rows of one length, as in `?rows=crane:bybbg,slime:bbgbg`.",
  });
}
