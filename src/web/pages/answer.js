import { act } from "./actions.js";
import { ignoreSecondTap } from "./double-tap.js";

/** @type {number | undefined} */
let underWay;

/**
 * Sends nothing while an earlier answer to the same question is on its way.
 * @param {number} question
 * @param {string} answer
 */
export async function sendAnswer(question, answer) {
  if (underWay === question) return;
  underWay = question;
  ignoreSecondTap();
  await act("/api/answer", { question, answer });
  if (underWay === question) underWay = undefined;
}
