//! Options that several commands share.

mod game;
mod history;
mod solver;

pub use game::{GameOptions, ListOptions, check_accepted, check_answer, check_rows, read_words};
pub use history::HistoryOptions;
pub use solver::SolverOptions;
