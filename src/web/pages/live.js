// The server's status as it changes, and a banner while it cannot be had.

import { get, Problem } from "./api.js";
import { byId, whenChanged } from "./dom.js";
import { showNotice } from "./notice.js";
import { LastingSocket } from "./socket.js";

/** @import { Remark, Status } from "./types.js" */

const PROBE_EVERY_MS = 10_000;
const PROBE_TIMEOUT_MS = 5000;

const LOST = {
  message: "The connection is lost. Trying again…",
  help: "A job goes on without this page. To halt the plotter now, switch its power off.",
};
const UNAUTHORISED = {
  message: "Open the link with the token again.",
  help: "`plotle serve` shows it when it starts. This page's token is missing or out of date.",
};

/** @type {(remark: Remark | null) => void} */
const showBanner = whenChanged((remark) => showNotice(byId("connection"), remark));

/** @param {(status: Status) => void} onStatus */
export function watchStatus(onStatus) {
  let reason = LOST;

  const socket = new LastingSocket("/api/live", {
    onMessage(data) {
      reason = LOST;
      document.body.dataset.connection = "live";
      showBanner(null);
      onStatus(JSON.parse(String(data)));
    },
    async onLost() {
      document.body.dataset.connection = "lost";
      showBanner(reason);
      // A WebSocket does not tell why it was refused.
      reason = (await probe())?.status === 401 ? UNAUTHORISED : LOST;
      if (!socket.isOpen) showBanner(reason);
    },
  });

  // When Wi-Fi goes, a socket falls silent but stays open.
  setInterval(async () => {
    if (socket.isOpen && !document.hidden && (await probe())) socket.drop();
  }, PROBE_EVERY_MS);
}

/** What keeps this page from the server, if anything does. */
function probe() {
  return get("/api/status", {}, AbortSignal.timeout(PROBE_TIMEOUT_MS)).then(
    () => null,
    Problem.from,
  );
}
