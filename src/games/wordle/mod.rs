//! Wordle: its rules, its keyboard and a solver.

mod contradiction;
pub(crate) mod keyboard;
mod marks;
mod ranking;
mod rules;
pub(crate) mod scoreboard;
mod solver;

pub use contradiction::Contradiction;
pub use keyboard::Key;
pub use marks::{Mark, Marks, ParseMarksError};
pub(crate) use rules::REVEAL_MS;
pub use rules::{MAX_GUESSES, Mode, ParseRowError, Row};
pub use solver::{Advice, Solver};
