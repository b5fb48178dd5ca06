// Records each touch of the page, and keeps the browser from making a gesture of it.

/** @typedef {{x: number, y: number, ms: number, drift: number}} Touch */

/** A page that is cut off for long keeps no more than a report can carry. */
const MOST_UNSENT = 200;

export class TouchLog {
  /** @type {Map<number, {touch: Touch, began: number}>} */
  #held = new Map();
  /** @type {Touch[]} */
  #ended = [];
  #sent = 0;

  /** @param {(touch: Touch) => void} onTouch */
  constructor(onTouch) {
    addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse") return;
      if (event.isPrimary) this.#held.clear();
      const touch = { x: event.clientX, y: event.clientY, ms: 0, drift: 0 };
      this.#held.set(event.pointerId, { touch, began: event.timeStamp });
      onTouch(touch);
    });
    // A touch whose page is taken from under it may never end.
    for (const type of ["blur", "visibilitychange"])
      addEventListener(type, () => this.#held.clear());
    addEventListener("pointermove", (event) => this.#follow(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => {
        const touch = this.#follow(event);
        if (touch && this.#ended.length < MOST_UNSENT) this.#ended.push(touch);
        this.#held.delete(event.pointerId);
      });
    }
    // Safari still zooms on a double tap, and shows its loupe on a long one, unless these are cancelled.
    for (const type of ["touchstart", "touchend", "gesturestart", "contextmenu"]) {
      document.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
  }

  unsent() {
    const [held] = this.#held.values();
    return { first: this.#sent, touches: [...this.#ended], held: held?.touch ?? null };
  }

  /** @param {number} count */
  markSent(count) {
    this.#ended.splice(0, count);
    this.#sent += count;
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const { touch, began } = this.#held.get(event.pointerId) ?? {};
    if (!touch || began === undefined) return undefined;
    touch.ms = Math.round(event.timeStamp - began);
    // A cancelled pointer has no place.
    if (event.type !== "pointercancel") {
      touch.drift = Math.max(
        touch.drift,
        Math.hypot(event.clientX - touch.x, event.clientY - touch.y),
      );
    }
    return touch;
  }
}
