// Requests to the server. Each gives the answer's body, or throws a Problem.

/** @import { ProblemBody } from "./types.js" */

/** Something that went wrong, in words for the user. */
export class Problem extends Error {
  /**
   * @param {ProblemBody} body
   * @param {number} [status] The HTTP status, if the server answered.
   */
  constructor({ message, help, row, slips }, status) {
    super(message);
    this.help = help;
    this.row = row;
    this.slips = slips ?? [];
    this.status = status;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Problem ? error : new Problem({ message: String(error) });
  }
}

/**
 * @template T
 * @param {string} path
 * @param {Record<string, string | number | boolean>} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function get(path, query = {}, signal) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  return request(pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path, { signal });
}

/**
 * @template [T=void]
 * @param {string} path
 * @param {Blob | object} [body] A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function post(path, body, signal) {
  const content =
    body === undefined || body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return request(path, { method: "POST", signal, ...content });
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Problem({
      message: "plotle did not answer",
      help: "Check that `plotle serve` is running, and that this device is on its network.",
    });
  });
  if (response.status === 204) return undefined;
  if (response.ok) return response.json();
  const body = await response.json().catch(() => ({ message: `HTTP error ${response.status}` }));
  throw new Problem(body, response.status);
}
