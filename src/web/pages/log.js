import { byId, html, whenChanged } from "./dom.js";
import { prose } from "./notice.js";

const log = byId("log");

/** @type {string[]} */
let shown = [];

/**
 * Adds only the new remarks, so that a screen reader says each once.
 * @type {(remarks: string[]) => void}
 */
export const showLog = whenChanged((remarks) => {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  while (!shown.every((remark, index) => remark === remarks[index])) {
    shown.shift();
    log.firstElementChild?.remove();
  }
  log.append(...remarks.slice(shown.length).map((remark) => html("p", {}, ...prose(remark))));
  shown = [...remarks];
  if (isAtEnd) log.scrollTop = log.scrollHeight;
});
