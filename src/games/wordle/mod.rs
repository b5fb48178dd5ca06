//! Wordle: its rules, its keyboard and a solver.

mod contradiction;
mod everyday;
pub(crate) mod keyboard;
mod marks;
pub(crate) mod meaning;
pub(crate) mod optimal;
mod policy;
pub(crate) mod review;
mod rules;
pub(crate) mod scoreboard;
mod solver;
mod strategy;
mod table;

pub use contradiction::Contradiction;
pub use marks::{Mark, Marks, ParseMarksError};
pub(crate) use policy::WordlePolicy;
pub(crate) use rules::{BOARD_ROWS, REVEAL_MS, check_rows, is_over, is_won};
pub use rules::{MAX_GUESSES, Mode, ParseRowError, Row};
pub use solver::{Advice, Choice, Solver};
pub use strategy::{Strategy, StrategyError};

pub use crate::screen::Key;

pub(crate) const KIND: super::GameKind = super::GameKind {
    name: "wordle",
    title: "Wordle",
    turnover: super::Turnover::OwnMidnight,
    layout: keyboard::layout,
    entry: None,
    describe: None,
};
