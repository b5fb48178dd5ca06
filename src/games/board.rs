//! A game of cells as it can be drawn, during play or from its record.

use serde::{Deserialize, Serialize};

use super::play::Spelling;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// One for each cell, in the layout's order.
    pub letters: String,
    pub clue: Option<String>,
    /// The words that stand, oldest first.
    pub trails: Vec<Trail>,
}

/// A word on its cells.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    pub word: String,
    pub cells: Vec<usize>,
    /// Whether the game sets it apart, as it does a spangram or a pangram.
    pub special: bool,
}

impl Board {
    /// Where no two cells have the same letter.
    pub fn of_words(letters: &[char], words: &[String], is_special: impl Fn(&str) -> bool) -> Self {
        let trail = |word: &String| Trail {
            special: is_special(word),
            ..Spelling::among(letters, word).into()
        };
        let trails = words.iter().map(trail).collect();
        Self { letters: String::from_iter(letters), clue: None, trails }
    }
}

impl From<Spelling> for Trail {
    fn from(Spelling { word, cells }: Spelling) -> Self {
        Self { word, cells, special: false }
    }
}
