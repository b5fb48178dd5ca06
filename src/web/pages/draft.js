// What has been tapped toward an answer, kept through a reload.

const KEY = "answer-draft";

/**
 * @param {number | string} question
 * @param {string[]} fields
 */
export function keepDraft(question, fields) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ question, fields }));
  } catch {
    // A browser may refuse all storage. The answer can still be given.
  }
}

/**
 * @param {number | string} question
 * @returns {string[]} It is empty unless the draft is for that question.
 */
export function draftFor(question) {
  try {
    const draft = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return draft.question === question ? draft.fields : [];
  } catch {
    return [];
  }
}
