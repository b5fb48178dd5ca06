// Stop depends on no status, and loads apart from the rest: it works even if they do not.

import { showError } from "./actions.js";
import { post, Problem } from "./api.js";
import { byId } from "./dom.js";

const PATIENCE_MS = 3000;

async function stop() {
  /** @param {string} message */
  const warn = (message) =>
    showError({ message, help: "If the plotter is still moving, switch its power off." });

  // A late Stop is better than none, so the request is never aborted.
  const timer = setTimeout(() => warn("Stop has not been confirmed."), PATIENCE_MS);
  try {
    await post("/api/stop");
    showError(null);
  } catch (error) {
    warn(`Stop failed: ${Problem.from(error).message}`);
  } finally {
    clearTimeout(timer);
  }
}

/** At a question that is asked while nothing moves, Escape means "not that", as it does anywhere. */
function onEscape() {
  const isLive = document.body.dataset.connection === "live";
  const question = [...document.querySelectorAll("[data-takes-escape]")].find(
    (element) => element.getClientRects().length > 0,
  );
  if (question && isLive) question.dispatchEvent(new Event("cancel"));
  else stop();
}

// A press stops before the finger lifts. The click that follows does no harm.
byId("stop").addEventListener("pointerdown", stop);
byId("stop").addEventListener("click", stop);
addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && onEscape(), {
  capture: true,
});
