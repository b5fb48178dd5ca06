/** What `plotle bee site` writes to puzzles.js. */
declare const PUZZLES: {
  text: Record<string, string>;
  /** Each rank's name, and its percentage of all points. */
  ranks: [string, number][];
  /** The day of the first set. */
  epoch: string;
  /** With spaces between: seven letters, and then those that take turns as their centre. */
  sets: string;
  /** With spaces between. */
  words: string;
  /** The same, for those that are accepted but not asked for. */
  extras: string;
  /** Answers that are rude, and so are not shown to someone who has not found them. */
  unlisted: string;
};
