// Asking the server to do something, and showing why if it will not.

import { post, Problem } from "./api.js";
import { byId, onClick } from "./dom.js";
import { showNotice } from "./notice.js";

/** @import { Remark } from "./types.js" */

onClick("dismiss-error", () => showError(null));

/** @param {Remark | null} remark */
export function showError(remark) {
  showNotice(byId("error"), remark);
  byId("dismiss-error").hidden = !remark;
}

/**
 * What comes of it arrives with the status, as it does in every other tab.
 * @param {string} path
 * @param {object} [body]
 */
export function act(path, body) {
  showError(null);
  return post(path, body).catch((error) => showError(Problem.from(error)));
}
