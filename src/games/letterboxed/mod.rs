//! Letter Boxed: chain words until all twelve letters on the sides of a box are used.

mod chains;
mod entry;
mod layout;
mod policy;
mod screen;
mod solver;
mod states;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use policy::BoxPolicy;
pub use solver::{MOST_SOLUTIONS, Solution, Solver, Standard};

use super::{GameKind, Turnover};
use crate::words::{distinct_letters, folded};

pub const KIND: GameKind = GameKind {
    name: "letterboxed",
    title: "Letter Boxed",
    turnover: Turnover::ThreeInNewYork,
    layout: layout::layout,
    entry: Some(&entry::RULES),
    describe: Some(screen::describe),
};
pub const LETTERS: usize = 12;
const SIDE: usize = 3;
const SHORTEST_WORD: usize = 3;

/// The top, the right, the bottom and the left side, each as it is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sides([char; LETTERS]);

impl Sides {
    pub fn letters(&self) -> &[char; LETTERS] {
        &self.0
    }

    pub fn index_of(&self, letter: char) -> Option<usize> {
        self.0.iter().position(|&own| own == letter)
    }

    /// Whether both are on the box, on different sides.
    pub fn may_follow(&self, first: char, second: char) -> bool {
        self.index_of(first).zip(self.index_of(second)).is_some_and(|(a, b)| a / SIDE != b / SIDE)
    }

    /// Whether `other` is this box, with its sides or their letters in another order.
    pub fn is_rearranged_as(&self, other: &Self) -> bool {
        self.0
            .iter()
            .all(|&a| self.0.iter().all(|&b| self.may_follow(a, b) == other.may_follow(a, b)))
    }
}

/// Takes `abc-def-ghi-jkl` in either case, with any signs or none between the sides.
impl FromStr for Sides {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = distinct_letters(text, "box")?;
        let text: String = folded(text).collect();
        let mut parts = text.split(|sign: char| !sign.is_alphanumeric());
        match parts.find(|part| ![0, 1, SIDE, LETTERS].contains(&part.chars().count())) {
            Some(side) => Err(format!("each side needs {SIDE} letters, and one is {side:?}")),
            None => Ok(Self(letters)),
        }
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.chunks(SIDE).map(String::from_iter).collect::<Vec<_>>().join("-"))
    }
}
