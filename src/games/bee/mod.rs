//! Spelling Bee: spell words from seven letters, always using the one in the centre.

mod entry;
mod extras;
mod layout;
mod policy;
mod schedule;
mod screen;
mod solver;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use extras::english_extras;
pub use policy::BeePolicy;
pub use schedule::{EPOCH, Filters, NoPuzzles, Schedule};
pub use solver::{Answers, english_for_puzzles};

use super::{GameKind, Turnover};
use crate::words::{distinct_letters, folded};

pub const KIND: GameKind = GameKind {
    name: "bee",
    title: "Spelling Bee",
    turnover: Turnover::ThreeInNewYork,
    layout: layout::layout,
    entry: Some(&entry::RULES),
    describe: Some(screen::describe),
};
pub const LETTERS: usize = 7;
const SHORTEST_WORD: usize = 4;
const PANGRAM_BONUS: usize = 7;

/// The centre, and then the others clockwise from the top.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hive([char; LETTERS]);

impl Hive {
    pub fn letters(&self) -> &[char; LETTERS] {
        &self.0
    }

    pub fn centre(&self) -> char {
        self.0[0]
    }

    pub fn can_spell(&self, word: &str) -> bool {
        word.chars().count() >= SHORTEST_WORD
            && word.contains(self.centre())
            && word.chars().all(|letter| self.0.contains(&letter))
    }

    pub fn is_pangram(&self, word: &str) -> bool {
        self.0.iter().all(|&letter| word.contains(letter))
    }

    pub fn points(&self, word: &str) -> usize {
        match word.chars().count() {
            ..=SHORTEST_WORD => 1,
            length if self.is_pangram(word) => length + PANGRAM_BONUS,
            length => length,
        }
    }

    /// The same puzzle with its outer letters in this order, which may have the centre first.
    pub fn shuffled_as(&self, order: &str) -> Option<Self> {
        let outer = folded(order).filter(|&letter| letter != self.centre());
        let shuffled: Self =
            [self.centre()].into_iter().chain(outer).collect::<String>().parse().ok()?;
        self.is_pangram(&shuffled.to_string()).then_some(shuffled)
    }
}

/// Takes seven letters in either case, with any signs or none between.
impl FromStr for Hive {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        distinct_letters(text, "hive").map(Self)
    }
}

impl fmt::Display for Hive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rank {
    pub name: &'static str,
    /// Of all the puzzle's points.
    pub percent: usize,
}

impl Rank {
    pub const ALL: [Self; 10] = [
        Self { name: "Beginner", percent: 0 },
        Self { name: "Good Start", percent: 2 },
        Self { name: "Moving Up", percent: 5 },
        Self { name: "Good", percent: 8 },
        Self { name: "Solid", percent: 15 },
        Self { name: "Nice", percent: 25 },
        Self { name: "Great", percent: 40 },
        Self { name: "Amazing", percent: 50 },
        Self { name: "Genius", percent: 70 },
        Self { name: "Queen Bee", percent: 100 },
    ];

    /// The points that it takes, to the nearest, in a puzzle of `total`.
    pub fn threshold(self, total: usize) -> usize {
        (total * self.percent + 50) / 100
    }

    pub fn reached(points: usize, total: usize) -> Self {
        Self::ALL.into_iter().rfind(|rank| rank.threshold(total) <= points).unwrap_or(Self::ALL[0])
    }
}

impl FromStr for Rank {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bare = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let is_meant = |rank: &Self| {
            bare(rank.name) == bare(text) || (bare(text), rank.percent) == ("queen".into(), 100)
        };
        let names = Self::ALL.map(|rank| rank.name.to_lowercase().replace(' ', "-"));
        Self::ALL
            .into_iter()
            .find(is_meant)
            .ok_or_else(|| format!("choose from {}", names.join(", ")))
    }
}
