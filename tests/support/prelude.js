// What the expressions in browser tests may use. Each is run after this text, less its `export`s.

/** @param {string} selector */
export const $$ = (selector) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))].filter(
    (element) => element.checkVisibility(),
  );

/** @param {string} selector */
export const $ = (selector) => $$(selector)[0];

export const frame = () => new Promise(requestAnimationFrame);

/** @type {(selector: string, phrase: string) => boolean} */
export const says = (selector, phrase) =>
  $$(selector).some((element) => element.innerText.toLowerCase().includes(phrase.toLowerCase()));

/** @param {HTMLElement} element */
const nameOf = (element) => (element.ariaLabel ?? element.innerText).trim();

/**
 * The visible control of this name, or else the first whose name starts with it.
 * @param {string} name
 */
export function named(name) {
  const controls = $$("button, a, summary, label");
  return (
    controls.find((control) => nameOf(control) === name) ??
    controls.find((control) => nameOf(control).startsWith(name))
  );
}

/**
 * The centre of what `find` gives, once it is enabled, in view, at rest and not covered.
 * @param {() => HTMLElement} find
 */
export async function aim(find) {
  const centre = () => {
    const { x, y, width, height } = find().getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const isHit = ([x, y] = centre()) => find().contains(document.elementFromPoint(x, y));
  if (!isHit()) find().scrollIntoView({ block: "center", behavior: "instant" });
  const before = centre();
  await frame();
  await frame();
  const isAtRest = String(before) === String(centre());
  return isAtRest && !find().matches(":disabled, [aria-disabled=true]") && isHit() && before;
}

/**
 * A board's scored rows, as `word:marks,word:marks`.
 * @param {string} id
 */
export function rowsOf(id) {
  const rows = [...document.querySelectorAll(`#${id} > .row`)].map((row) => {
    const marks = [...row.children].map((tile) => tile.getAttribute("data-mark"));
    return `${row.textContent?.toLowerCase()}:${marks.join("")}`;
  });
  return rows.filter((row) => /:[byg]+$/.test(row)).join();
}
