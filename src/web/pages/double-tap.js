// An answer brings the next question up under the same finger, or uncovers some other button. So
// for a moment afterward the page takes no tap but on Stop.

export const DOUBLE_TAP_MS = 600;

/** @type {number | undefined} */
let timer;

export function ignoreSecondTap() {
  document.body.classList.add("just-tapped");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("just-tapped"), DOUBLE_TAP_MS);
}
