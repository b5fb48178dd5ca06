//! The words of a hive.

use super::{Hive, LETTERS};
use crate::words::english::{self, Entry, Reach, Trait};
use crate::words::{Taste, Vocabulary, offensive};

/// Changing this changes the puzzles that are generated, which must stay as they are.
const TASTE: Taste = Taste {
    by_size: [-1.3, -2.1, -3.4, -5.2, -5.2, -6.6],
    per_written: 0.3,
    per_spoken: 0.7,
    name: -1.9,
    short: -0.7,
    traits: [
        (Trait::Variant, -2.5),
        (Trait::Offensive, -2.9),
        (Trait::Inflects, 0.4),
        (Trait::Playable, 2.3),
    ],
};
/// As logarithms of the odds. The first gives as many false words as it misses true ones.
const LIKELY: f32 = -0.7;
const DOUBTFUL: f32 = -3.0;
const FAIR: f32 = 1.0;
const WELL_KNOWN: f32 = 2.8;

#[derive(Debug, Clone, PartialEq)]
pub struct Answers<'a> {
    pub hive: Hive,
    /// In alphabetical order, with the pangrams.
    pub words: Vec<&'a str>,
    /// Words of general English that the game probably refuses, the likeliest first.
    pub doubtful: Vec<&'a str>,
}

impl<'a> Answers<'a> {
    pub fn find(hive: Hive, vocabulary: &'a Vocabulary) -> Self {
        let mut found = vocabulary.spelt_with(hive.letters(), |_, _| true, Reach::Dictionaries);
        found.retain(|word| hive.can_spell(word.text));
        if let Vocabulary::Listed(_) = vocabulary {
            return Self {
                hive,
                words: found.iter().map(|word| word.text).collect(),
                doubtful: Vec::new(),
            };
        }
        found.retain(|word| !word.is(Trait::Offensive));
        found.sort_by(|a, b| TASTE.log_odds(b).total_cmp(&TASTE.log_odds(a)));
        // Every puzzle has a pangram, however rare.
        let pangram = found.iter().map(|word| word.text).find(|word| hive.is_pangram(word));
        let is_likely =
            |word: &&Entry<'_>| TASTE.log_odds(word) > LIKELY || Some(word.text) == pangram;
        let (likely, others): (Vec<&Entry<'_>>, Vec<_>) = found.iter().partition(is_likely);
        let mut words: Vec<_> = likely.into_iter().map(|word| word.text).collect();
        words.sort_unstable();
        let doubtful = others.into_iter().filter(|word| TASTE.log_odds(word) > DOUBTFUL);
        Self { hive, words, doubtful: doubtful.map(|word| word.text).collect() }
    }

    pub fn pangrams(&self) -> Vec<&'a str> {
        self.words.iter().copied().filter(|word| self.hive.is_pangram(word)).collect()
    }

    pub fn points(&self) -> usize {
        self.words.iter().map(|word| self.hive.points(word)).sum()
    }

    /// The order to play them in: the most points for each tap first, then the doubtful ones, and
    /// offensive ones last.
    pub fn by_worth(&self) -> Vec<&'a str> {
        let worth = |word: &str| 100 * self.hive.points(word) / (word.chars().count() + 1);
        let mut words = self.words.clone();
        words.sort_by_key(|word| std::cmp::Reverse(worth(word)));
        words.extend(&self.doubtful);
        words.sort_by_key(|word| offensive::is_offensive(word));
        words
    }
}

/// The words that are fair to ask for, each with whether a puzzle may be built on it.
pub fn english_for_puzzles<'a>() -> impl Iterator<Item = (&'a str, bool)> {
    let fair = english::all().filter(is_fair);
    fair.map(|word| (word.text, word.text.len() >= LETTERS && TASTE.log_odds(&word) > WELL_KNOWN))
}

pub(super) fn is_fair(word: &Entry<'_>) -> bool {
    TASTE.log_odds(word) > FAIR && !word.is(Trait::Rude)
}
