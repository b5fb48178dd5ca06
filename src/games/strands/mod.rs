//! Strands: cover a grid with words on a theme, one of which spans it.
//!
//! `words` finds what the board spells and `phrases` what could be its spangram. `cover` joins
//! those into the cheapest exact covers, and `gaps` into covers that need one strand guessed, which
//! `spelling` spells. `features` prices each, and `meaning` adds how well it hangs together.
//! `reranking` has a language model choose among the best few.

mod board;
mod contractions;
mod cover;
mod entry;
mod example;
pub mod features;
mod gaps;
mod layout;
mod meaning;
mod phrases;
mod piece;
mod policy;
mod reranking;
mod screen;
mod search;
mod solver;
mod spelling;
#[cfg(test)]
pub mod tests;
mod words;

pub use board::{Cell, Cells, Grid, GridError};
pub use example::fruit;
#[cfg(test)]
pub use example::winding;
pub use layout::{SIZE, layout_of};
pub use meaning::Meanings;
pub use policy::{StrandsPolicy, verdict_by};
pub use screen::{clue, grid, likely_clue, progress};
pub use solver::{Findings, Knowledge, Solution, Solver};

use super::{GameKind, Turnover};

pub const KIND: GameKind = GameKind {
    name: "strands",
    title: "Strands",
    turnover: Turnover::OwnMidnight,
    layout: layout::layout,
    entry: Some(&entry::RULES),
    describe: Some(screen::describe),
};
/// The fewest letters in a strand.
pub const SHORTEST: usize = 4;

/// All that a player is shown.
#[derive(Debug, Clone, PartialEq)]
pub struct Puzzle {
    pub board: Grid,
    pub clue: String,
    /// The number of strands, with the spangram.
    pub count: usize,
}

impl Puzzle {
    pub fn new(board: Grid, clue: &str, count: usize) -> Result<Self, GridError> {
        let most = board.all().len() / SHORTEST;
        if !(1..=most).contains(&count) {
            return Err(GridError::Count { count, most });
        }
        Ok(Self { board, clue: clue.trim().into(), count })
    }
}

/// A word on its cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Strand {
    /// In lower case. A phrase has spaces.
    pub text: String,
    pub path: Vec<Cell>,
    pub is_spangram: bool,
    /// Whether it is in no dictionary, nor made of words that are.
    pub is_guess: bool,
}

impl Strand {
    /// Its letters, with no spaces.
    pub fn word(&self) -> String {
        self.text.replace(' ', "")
    }

    pub fn cells(&self) -> Cells {
        self.path.iter().copied().collect()
    }

    /// Whether the game takes the two for the same answer, as it does whatever the path's order.
    pub fn matches(&self, other: &Self) -> bool {
        self.cells() == other.cells() && self.word() == other.word()
    }
}
