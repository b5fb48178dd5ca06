// The shapes of docs/api.md. Only the type checker reads this file.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{word: string, marks: string}} Row */
/** @typedef {{message: string, help?: string | null}} Remark */
/** @typedef {{row: number, marks: string, answer: string}} Slip */
/** @typedef {Remark & {row?: number, slips?: Slip[]}} ProblemBody */
/** @typedef {{count: number, words: string[], word_length: number, unknown: number[]}} Words */
/** @typedef {{guess: string, expected_guesses: number, win_chance: number, bits: number}} Choice */
/** @typedef {Choice & {why: string, alternatives: Choice[]}} Advice */
/** @typedef {Advice & {row: number, words_left: number}} Turn */
/** @typedef {{word_length: number, max_guesses: number}} Shape */
/** @typedef {Shape & {game: "wordle", rows: Row[], typed: string | null}} Reading */

/** @typedef {{text: string, cells: number[][], spangram: boolean, chance: number}} Strand */
/**
 * @typedef {object} SolvedStrands
 * @property {"strands"} game
 * @property {string[]} grid
 * @property {string | null} clue
 * @property {number | null} total
 * @property {Strand[]} words
 * @property {number} chance
 * @property {boolean} by_meaning
 */
/** @typedef {{game: "letterboxed", sides: string[], solutions: string[][]}} SolvedBox */
/**
 * @typedef {object} SolvedHive
 * @property {"bee"} game
 * @property {string} centre
 * @property {string} outer
 * @property {string[]} words
 * @property {string[]} pangrams
 * @property {string[]} doubtful
 * @property {number} points
 */
/** @typedef {SolvedStrands | SolvedBox | SolvedHive} SolvedPuzzle */

/** @typedef {"game" | "calibration" | "doctor"} JobKind */
/** @typedef {{kind: JobKind, state: "running" | "pausing" | "paused" | "stopping"}} Job */
/** @typedef {"good" | "warning" | "bad"} Grade */
/** @typedef {Remark & {kind: JobKind, result: "done" | "stopped" | "failed", grade: Grade}} Ending */

/** @typedef {Remark & {id: number}} Asked */
/** @typedef {{word: string, row: number, marks: string | null, is_last: boolean}} AskedRow */
/** @typedef {Asked & AskedRow & {kind: "colours"}} ColoursQuestion */
/** @typedef {{answer: string, label: string}} Reply */
/** @typedef {Asked & {kind: "words", words: string[], replies: Reply[]}} WordsQuestion */
/** @typedef {ColoursQuestion | WordsQuestion | Asked & {kind: "parked" | "trouble" | "save"}} Question */

/** @typedef {{key: string, centre: Point, corners: Point[]}} Key */
/** @typedef {{model: string, name: string, travel_mm: Point, keys: Key[]}} Machine */
/** @typedef {{ms: number, at: Point, down: boolean}} Waypoint */
/** @typedef {{started_ms: number, points: Waypoint[]}} Path */

/**
 * @typedef {object} Cells
 * @property {Point[]} centres
 * @property {number} size
 * @property {boolean} hexagons
 * @property {number | null} accent
 * @property {boolean} trails_stay
 * @property {string[]} goals
 * @property {string | null} usual_goal
 * @property {string} puzzle_hint
 * @property {string} example
 */
/** @typedef {{game: string, title: string, cells: Cells | null}} GameEntry */

/** @typedef {{word: string, cells: number[], special: boolean}} Trail */
/** @typedef {{letters: string, clue: string | null, trails: Trail[]}} CellBoard */
/**
 * @typedef {object} CellsGame
 * @property {string} game
 * @property {CellBoard | null} board
 * @property {string | null} standing
 * @property {Trail | null} spelling
 * @property {string[]} refused
 * @property {boolean} can_carry_on
 */

/** @typedef {RowsGame | CellsGame} Game */
/** @typedef {{steps: number, step: string, show: (steps: number) => void}} Replay */

/**
 * @typedef {object} RowsGame
 * @property {string} game
 * @property {boolean} hard
 * @property {Row[]} rows
 * @property {string | null} typing
 * @property {number} words_left
 * @property {string[]} words
 * @property {Turn[]} turns
 * @property {boolean} can_carry_on
 */

/** @typedef {{link: string, code: string[]}} Invitation */
/** @typedef {{source: string, phone: Invitation | null}} Camera */
/** @typedef {{kind: string, number: number, count: number, title: string, instruction: string}} Step */

/**
 * @typedef {object} Calibration
 * @property {string} method
 * @property {Step | null} step
 * @property {boolean} is_moving
 * @property {Point | null} position
 * @property {number} stride_mm
 * @property {string | null} depth
 * @property {string | null} target
 * @property {string | null} verdict
 * @property {boolean} can_save
 * @property {string | null} sight
 * @property {number | null} progress
 * @property {Invitation | null} tablet
 */

/**
 * @typedef {object} Finding
 * @property {string} check
 * @property {"ok" | "skipped" | "warning" | "failed"} status
 * @property {string} message
 * @property {string | null} fix
 */

/**
 * @typedef {object} Status
 * @property {number} now_ms
 * @property {boolean} simulated
 * @property {boolean} has_camera
 * @property {Camera | null} camera
 * @property {Machine | null} machine
 * @property {Remark | null} calibration_problem
 * @property {Job | null} job
 * @property {Ending | null} ending
 * @property {Question | null} question
 * @property {Path | null} path
 * @property {Game | null} game
 * @property {Calibration | null} calibration
 * @property {boolean} has_unsaved_calibration
 * @property {Finding[] | null} findings
 * @property {{at: string, is_outdated: boolean} | null} checked
 * @property {string[]} log
 */

/**
 * @typedef {object} GameRecord
 * @property {string} game
 * @property {string} ended
 * @property {string} venue
 * @property {boolean} hard
 * @property {Row[]} guesses
 * @property {number} max_guesses
 * @property {string[]} words
 * @property {string[]} refused
 * @property {CellBoard} [board]
 * @property {number} seconds
 * @property {boolean} won
 * @property {boolean} unconfirmed
 */

/**
 * @typedef {object} Statistics
 * @property {string} game
 * @property {string} title
 * @property {number} games
 * @property {number} won
 * @property {number} unconfirmed
 * @property {number} streak
 * @property {number} longest_streak
 * @property {number[]} won_in
 * @property {number} median_seconds
 * @property {number | null} fastest_win_seconds
 */

/** @typedef {Statistics & {venue: string, other_games: Statistics[]}} Tally */

/** @typedef {{total: number, games: GameRecord[], statistics: Tally[], unreadable: string[]}} Games */

export {};
