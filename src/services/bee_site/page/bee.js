// It is no module, since those do not load from a page that is opened as a file.
/* global PUZZLES */
(() => {
  const DAY_MS = 86_400_000;
  const LONGEST_ENTRY = 24;
  /** A timer set for midnight would be late after a sleep, or a change of time zone. */
  const CLOCK_POLL_MS = 1000;
  const [sets, words] = [PUZZLES.sets.split(" "), PUZZLES.words.split(" ")];
  const extras = PUZZLES.extras.split(" ");

  /** @typedef {{ letters: string[], answers: string[], extras: string[], key: string }} Puzzle */

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {(tag: string, textContent: string, className?: string) => HTMLElement} */
  const make = (tag, textContent, className = "") =>
    Object.assign(document.createElement(tag), { textContent, className });
  /** @type {(name: string, blanks?: Record<string, string | number>) => string} */
  const text = (name, blanks = {}) =>
    PUZZLES.text[name].replace(/{(\w+)}/g, (whole, blank) => String(blanks[blank] ?? whole));
  /** @type {(number: number, divisor: number) => number} */
  const modulo = (number, divisor) => ((number % divisor) + divisor) % divisor;

  /** Days since the epoch, by the player's own calendar. */
  function today() {
    const now = new Date();
    return (
      (Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) - Date.parse(PUZZLES.epoch)) /
      DAY_MS
    );
  }

  /** @param {number} day */
  const dateOf = (day) => new Date(Date.parse(PUZZLES.epoch) + day * DAY_MS);

  /** @type {(day: number) => Puzzle} */
  function puzzleOn(day) {
    const set = [...sets[modulo(day, sets.length)]];
    const centres = set.splice(7);
    const centre = centres[modulo(Math.floor(day / sets.length), centres.length)];
    const letters = [centre, ...set.filter((letter) => letter !== centre)];
    const fits = (/** @type {string} */ word) =>
      word.includes(centre) && [...word].every((letter) => set.includes(letter));
    const key = `plotle-bee:1:${dateOf(day).toISOString().slice(0, 10)}:${letters.join("")}`;
    return { letters, answers: words.filter(fits), extras: extras.filter(fits), key };
  }

  /** @param {string} word */
  const isPangram = (word) => new Set(word).size === 7;
  /** @param {string} word */
  const pointsOf = (word) =>
    [...word].length === 4 ? 1 : [...word].length + (isPangram(word) ? 7 : 0);
  /** @param {string[]} some */
  const sumOf = (some) => some.reduce((sum, word) => sum + pointsOf(word), 0);

  /** @type {(puzzle: Puzzle) => string[]} */
  function savedFor(puzzle) {
    try {
      const saved = JSON.parse(localStorage.getItem(puzzle.key) ?? "[]");
      return [...puzzle.answers, ...puzzle.extras].filter((word) => saved.includes(word));
    } catch {
      return [];
    }
  }

  let day = today();
  let puzzle = puzzleOn(day);
  let found = savedFor(puzzle);
  /** @type {string[]} */
  let typed = [];

  /** @param {string} word */
  const isExtra = (word) => puzzle.extras.includes(word);

  /** Takes in what another tab has found, so that saving loses none of it. */
  function merge() {
    found = [...new Set([...found, ...savedFor(puzzle)])];
  }

  /** @param {string} word */
  function accept(word) {
    found.push(word);
    try {
      localStorage.setItem(puzzle.key, JSON.stringify(found));
      if (isExtra(word)) return text("extra_word");
      return text(isPangram(word) ? "pangram" : "good_word", { points: pointsOf(word) });
    } catch {
      return text("not_saved");
    }
  }

  /** @param {string} word */
  function faultOf(word) {
    if ([...word].some((letter) => !puzzle.letters.includes(letter))) return "bad_letters";
    if ([...word].length < 4) return "too_short";
    if (!word.includes(puzzle.letters[0])) return "missing_centre";
    if (found.includes(word)) return "already_found";
    return puzzle.answers.includes(word) || isExtra(word) ? null : "not_a_word";
  }

  function enter() {
    const word = typed.splice(0).join("");
    if (!word) return;
    merge();
    const fault = faultOf(word);
    byId("message").textContent = fault ? text(fault) : accept(word);
    showTyped();
    showProgress();
  }

  /** @param {string} letter */
  function type(letter) {
    if (typed.length < LONGEST_ENTRY) typed.push(letter);
    byId("message").textContent = "";
    showTyped();
  }

  function erase() {
    typed.pop();
    showTyped();
  }

  function shuffle() {
    const { letters } = puzzle;
    // Swapping only with an earlier letter moves every one.
    for (let last = letters.length - 1; last > 1; last--) {
      const other = 1 + Math.floor(Math.random() * (last - 1));
      [letters[last], letters[other]] = [letters[other], letters[last]];
    }
    showHive();
  }

  function showTyped() {
    const kinds = (/** @type {string} */ letter) =>
      ["foreign", "centre"][puzzle.letters.indexOf(letter) + 1];
    byId("typed").replaceChildren(...typed.map((letter) => make("span", letter, kinds(letter))));
  }

  function showHive() {
    const cells = puzzle.letters.map((letter) =>
      Object.assign(make("button", letter), { onclick: () => type(letter) }),
    );
    cells[0].ariaLabel = text("centre_letter", { letter: puzzle.letters[0] });
    byId("hive").replaceChildren(...cells);
  }

  /** @type {(id: string, some: string[], ticked?: string[]) => void} */
  function list(id, some, ticked = []) {
    const item = (/** @type {string} */ word) => {
      const line = make("li", word, isPangram(word) ? "pangram" : "");
      if (ticked.includes(word))
        line.append(
          Object.assign(make("span", " ✓"), { role: "img", ariaLabel: text("you_found") }),
        );
      return line;
    };
    byId(id).replaceChildren(...[...some].sort((a, b) => a.localeCompare(b, language)).map(item));
  }

  function showProgress() {
    const [answers, others] = [found.filter((word) => !isExtra(word)), found.filter(isExtra)];
    const [points, total] = [sumOf(answers), sumOf(puzzle.answers)];
    const ranks = PUZZLES.ranks.map(([name, percent]) => ({
      name,
      needs: Math.round((total * percent) / 100),
    }));
    const next = ranks.find((rank) => rank.needs > points);
    byId("rank").textContent = ranks.findLast((rank) => rank.needs <= points)?.name ?? "";
    byId("score").textContent = text("score", { points });
    byId("next").textContent = next
      ? text("next_rank", { points: next.needs - points, rank: next.name })
      : "";
    Object.assign(byId("progress"), { max: total, value: points });
    byId("count").textContent = text("found", {
      found: answers.length,
      all: puzzle.answers.length,
    });
    list("found", answers);
    list("found-extras", others);
    byId("extras").hidden = others.length === 0;
  }

  function showDay() {
    const yesterday = puzzleOn(day - 1);
    byId("date").textContent = dateOf(day).toLocaleDateString(language, {
      dateStyle: "long",
      timeZone: "UTC",
    });
    byId("old-letters").textContent = yesterday.letters.join("");
    const [own, unlisted] = [savedFor(yesterday), PUZZLES.unlisted.split(" ")];
    const shown = yesterday.answers.filter((it) => own.includes(it) || !unlisted.includes(it));
    list("old-answers", shown, own);
    showHive();
    showTyped();
    showProgress();
  }

  /** Catches up with the calendar, and with other tabs. */
  function refresh() {
    if (day !== today()) {
      [day, puzzle, found, typed] = [today(), puzzleOn(today()), [], []];
      byId("message").textContent = text("new_day");
    }
    merge();
    showDay();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    // A control that was reached by Tab keeps its own Enter and Space.
    const isForControl = isTabbing && target !== document.body && ["Enter", " "].includes(key);
    const action = new Map([
      ["Enter", enter],
      ["Backspace", erase],
      [" ", shuffle],
    ]).get(key);
    isTabbing = key === "Tab" || (isTabbing && !/^\p{L}$/u.test(key));
    if (isShortcut || isForControl || !(action || /^\p{L}$/u.test(key))) return;
    event.preventDefault();
    if (action) action();
    else type(key.toLowerCase());
  }

  function languageOfText() {
    try {
      return Intl.getCanonicalLocales(text("language"))[0];
    } catch {
      return "en";
    }
  }

  const language = (document.documentElement.lang = languageOfText());
  let isTabbing = false;
  byId("typed").dataset.prompt = text("prompt");
  byId("enter").onclick = enter;
  byId("delete").onclick = erase;
  byId("shuffle").onclick = shuffle;
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("storage", refresh);
  document.addEventListener("visibilitychange", refresh);
  setInterval(() => day !== today() && refresh(), CLOCK_POLL_MS);
  showDay();
})();
