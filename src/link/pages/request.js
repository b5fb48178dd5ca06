// A request that gives up. Tablets that are a few years old lack `AbortSignal.timeout`.

/**
 * Posts `body` as JSON if there is one, and otherwise gets.
 * @param {string} route
 * @param {unknown} [body]
 */
export function request(route, body, timeoutMs = 1500) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), timeoutMs);
  const headers = { "Content-Type": "application/json" };
  const posting = body === undefined ? {} : { method: "POST", headers, body: JSON.stringify(body) };
  return fetch(route, { ...posting, signal: controller.signal });
}
