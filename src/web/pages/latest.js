import { Problem } from "./api.js";

/** A series of requests of which only the newest counts, in whatever order they are answered. */
export class Latest {
  #sequence = 0;
  #controller = new AbortController();

  /** Disowns the request under way. */
  cancel() {
    this.#sequence += 1;
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} request
   * @param {(answer: T) => void} onAnswer
   * @param {(problem: Problem) => void} onProblem
   */
  run(request, onAnswer, onProblem) {
    this.cancel();
    // Aborting alone is not enough: an answer may have arrived already.
    const sequence = this.#sequence;
    request(this.#controller.signal).then(
      (answer) => sequence === this.#sequence && onAnswer(answer),
      (error) => sequence === this.#sequence && onProblem(Problem.from(error)),
    );
  }
}
