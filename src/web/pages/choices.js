import { html } from "./dom.js";
import { percent } from "./text.js";

/** @import { Advice } from "./types.js" */

const HEADINGS = ["Guess", "Guesses to go", "Wins now", "Bits"];

/**
 * The best guess and its alternatives, as a table.
 * @param {Advice} advice
 * @param {(word: string) => Node | string} showWord
 */
export function choicesTable(advice, showWord) {
  const headings = HEADINGS.map((heading) => html("th", { scope: "col" }, heading));
  const rows = [advice, ...advice.alternatives].map((choice) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, showWord(choice.guess)),
      html("td", {}, choice.expected_guesses.toFixed(2)),
      html("td", {}, choice.win_chance > 0 ? percent(choice.win_chance) : "no"),
      html("td", {}, choice.bits.toFixed(1)),
    ),
  );
  return html(
    "table",
    { class: "choices" },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
}
