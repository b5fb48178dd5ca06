// The jog's buttons and arrow keys. Holding one makes a series of finite moves, each sent after the
// last is over: if this page dies, the carriage stops within one step.

import { isField } from "./dom.js";

/** A shorter press is a single step. */
const HOLD_MS = 400;

/** @type {Record<string, string | undefined>} */
const ARROWS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "back", ArrowDown: "front" };

export class JogPad {
  #jog;
  /** @type {symbol | null} */
  #press = null;

  /**
   * @param {HTMLElement} pad Its buttons have a `data-way`.
   * @param {(way: string) => Promise<boolean>} jog Makes one move, and says if another may follow.
   */
  constructor(pad, jog) {
    this.#jog = jog;
    for (const button of pad.querySelectorAll("button")) this.#listenTo(button);

    addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      const isChord = event.altKey || event.ctrlKey || event.metaKey;
      const isShown = pad.offsetParent !== null;
      if (!way || isChord || !isShown || isField(event.target)) {
        this.release();
        return;
      }
      event.preventDefault();
      if (!event.repeat) this.#hold(way);
    });
    for (const type of ["keyup", "pointerup", "pointercancel", "blur", "hashchange", "pagehide"]) {
      addEventListener(type, () => this.release());
    }
    document.addEventListener("visibilitychange", () => this.release());
  }

  release() {
    this.#press = null;
  }

  /** @param {HTMLButtonElement} button */
  #listenTo(button) {
    const way = button.dataset.way ?? "";
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      // A finger is captured by default, and could then slide off unnoticed.
      button.releasePointerCapture(event.pointerId);
      this.#hold(way);
    });
    button.addEventListener("pointerleave", () => this.release());
    // A long touch would open a menu, which swallows the release.
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // A keyboard or a screen reader clicks with no pointer.
    button.addEventListener("click", (event) => event.detail === 0 && this.#jog(way));
  }

  /** @param {string} way */
  async #hold(way) {
    const press = (this.#press = Symbol(way));
    const isHeldLong = new Promise((resolve) => setTimeout(resolve, HOLD_MS));
    while (this.#press === press && (await this.#jog(way))) await isHeldLong;
  }
}
