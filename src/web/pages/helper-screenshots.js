import { post } from "./api.js";
import { byId, onClick, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { count } from "./text.js";

/** @import { Reading, Remark } from "./types.js" */

/** The server's limit. Past it, a browser may report a broken connection and not the reason. */
const MAX_BYTES = 20 * 2 ** 20;

/** Reads the board in a picture that is dropped, pasted or picked. */
export class Screenshots {
  #requests = new Latest();
  #onRead;
  #onProblem;

  /**
   * @param {(reading: Reading) => void} onRead
   * @param {(problem: Remark) => void} onProblem
   */
  constructor(onRead, onProblem) {
    this.#onRead = onRead;
    this.#onProblem = onProblem;

    const picker = byId("screenshot", HTMLInputElement);
    onClick("pick-screenshot", () => picker.click());
    picker.addEventListener("change", () => {
      this.#read(picker.files?.[0]);
      // Or picking the same file again would be no change.
      picker.value = "";
    });
    addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      this.#take(event, event.dataTransfer);
    });
  }

  /** Forgets the picture that is being read, which would undo a later edit. */
  cancel() {
    this.#requests.cancel();
    setText(byId("reading"), "");
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  #take(event, transfer) {
    if (!transfer?.files.length) return;
    event.preventDefault();
    this.#read(transfer.files[0]);
  }

  /** @param {File | undefined} file */
  #read(file) {
    if (!file) return;
    /** @param {Remark} problem */
    const fail = (problem) => {
      this.cancel();
      this.#onProblem(problem);
    };
    if (file.size > MAX_BYTES) {
      fail({ message: "This picture is over 20 MiB.", help: "Crop it, or take a screenshot." });
      return;
    }
    setText(byId("reading"), "Reading the picture…");
    this.#requests.run(
      (signal) => post("/api/read", file, signal),
      (/** @type {Reading} */ reading) => {
        this.#onRead(reading);
        setText(byId("reading"), `The picture has ${count(reading.rows.length, "row", "rows")}.`);
      },
      fail,
    );
  }
}
