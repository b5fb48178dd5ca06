// Reports touches without a break, so that plotle can tell a missed tap from a lost page.

import { request } from "./request.js";
import { TouchLog } from "./touch-log.js";

const PAUSE_MS = 30;
const RETRY_MS = 300;
/** After so many failures in a row, plotle has probably ended. */
const MOST_FAILURES = 3;

/**
 * @typedef {object} Page
 * @property {(touch: import("./touch-log.js").Touch) => void} onTouch
 * @property {(size: number[]) => Promise<void>} [draw] Readies the page before each report.
 * @property {(sentence: string, isOff: boolean) => void} say With whether nobody hears the reports.
 */

/** @param {Page} page */
export async function keepReporting({ onTouch, draw, say }) {
  if (navigator.maxTouchPoints === 0) {
    const advice = "Open the link on the tablet that lies under the stylus.";
    return say(`This device has no touch screen. ${advice}`, true);
  }
  const [page] = crypto.getRandomValues(new Uint32Array(1));
  const log = new TouchLog(onTouch);

  /** @param {boolean} isNew */
  async function report(isNew) {
    const size = [innerWidth, innerHeight];
    await draw?.(size);
    const window = {
      size,
      screen: [screen.width, screen.height],
      pixel_ratio: devicePixelRatio,
      browser: navigator.userAgent,
    };
    const unsent = log.unsent();
    const response = await request("report", { page, is_new: isNew, window, ...unsent });
    if (response.ok) log.markSent(unsent.touches.length);
    return response;
  }

  // A system's panel or alert leaves the page visible, and takes its touches.
  let isCovered = false;
  addEventListener("blur", () => (isCovered = true));
  for (const type of ["focus", "pointerdown"]) addEventListener(type, () => (isCovered = false));

  let [isNew, failures] = [true, 0];
  for (;;) {
    // A page that is out of sight feels nothing, so it must not seem to be listening.
    if (!document.hidden && !isCovered) {
      try {
        const response = await report(isNew);
        if (response.status === 409) return say("This link is now open in another page.", true);
        if (response.status === 423) {
          say("Waiting for another page to let go of this link.", true);
          failures = 1;
        } else {
          if (!response.ok) throw new Error(`status ${response.status}`);
          say(await response.text(), false);
          [isNew, failures] = [false, 0];
        }
      } catch {
        failures += 1;
        if (failures >= MOST_FAILURES)
          say("plotle has finished with this page, or is out of reach.", true);
      }
    }
    await new Promise((resume) => setTimeout(resume, failures ? RETRY_MS : PAUSE_MS));
  }
}
