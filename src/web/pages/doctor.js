// The checks of the set-up, and what they found.

import { act } from "./actions.js";
import { byId, html, onClick, setText, whenChanged } from "./dom.js";
import { whyBusy } from "./job.js";
import { prose } from "./notice.js";
import { sentence, when } from "./text.js";

/** @import { Finding, Status } from "./types.js" */

const VERDICTS = {
  ok: { icon: "✓", word: "OK" },
  skipped: { icon: "–", word: "Skipped" },
  warning: { icon: "!", word: "Warning" },
  failed: { icon: "✕", word: "Failed" },
};

/** @param {Status} status */
export function showDoctor(status) {
  byId("doctor-start", HTMLButtonElement).disabled = Boolean(status.job);
  setText(byId("doctor-busy"), whyBusy(status));
  showAll(status.findings ?? []);
  setText(byId("findings-time"), whenChecked(status));
}

/** @param {Status} status */
export function whenChecked({ checked }) {
  if (!checked) return "";
  const since = checked.is_outdated ? " The set-up has been used or changed since." : "";
  return `Checked on ${when(checked.at)}.${since}`;
}

/** @type {(findings: Finding[]) => void} */
const showAll = whenChanged((findings) => showFindings(byId("findings"), findings));

/**
 * @param {HTMLElement} list
 * @param {Finding[]} findings
 */
export function showFindings(list, findings) {
  list.replaceChildren(...findings.map(describe));
}

/** @param {Finding} finding */
function describe({ check, status, message, fix }) {
  const { icon, word } = VERDICTS[status];
  return html(
    "li",
    { "data-check": check, "data-status": status },
    html("h3", {}, sentence(check)),
    html("span", { class: "verdict" }, html("span", { "aria-hidden": "true" }, icon), word),
    html("p", {}, ...prose(message)),
    fix ? html("p", { class: "help" }, html("strong", {}, "Fix: "), ...prose(fix)) : "",
  );
}

onClick("doctor-start", () => act("/api/doctor"));
