//! The words that a box spells, and its solutions from best to worst.

use super::chains::{Chains, LONGEST_CHAIN, Link};
use super::{SHORTEST_WORD, Sides};
use crate::words::english::{Entry, Reach, Trait};
use crate::words::{LetterIndex, Taste, Vocabulary, offensive};

/// With more than this of the fewest words, only the best are given.
pub const MOST_SOLUTIONS: usize = 200_000;

const TASTE: Taste = Taste {
    by_size: [1.7, 1.6, 1.1, -0.2, -1.1, -2.4],
    per_written: 0.3,
    per_spoken: 0.3,
    name: -1.5,
    short: -0.4,
    traits: [
        (Trait::Variant, -0.7),
        (Trait::Offensive, -2.8),
        (Trait::Inflects, 0.2),
        (Trait::Playable, 0.8),
    ],
};

/// Which words of general English are used. A list of the game's own is always used whole.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standard {
    /// Those that the game accepts nineteen times in twenty, and that are rude in no sense.
    Safe,
    /// Those that it accepts more often than not.
    Likely,
}

pub type Solution<'a> = Vec<&'a str>;

pub struct Solver<'a> {
    sides: Sides,
    words: Vec<Entry<'a>>,
    is_general: bool,
}

impl<'a> Solver<'a> {
    pub fn new(sides: Sides, vocabulary: &'a Vocabulary, standard: Standard) -> Self {
        let is_general = matches!(vocabulary, Vocabulary::English);
        let (least_log_odds, barred) = match standard {
            Standard::Safe => (3.0, Trait::Rude),
            Standard::Likely => (0.0, Trait::Offensive),
        };
        let may_follow = |first, second| sides.may_follow(first, second);
        let mut words = vocabulary.spelt_with(sides.letters(), may_follow, Reach::Dictionaries);
        let is_clean = |word: &Entry<'_>| !word.is(barred) && !offensive::is_offensive(word.text);
        words.retain(|word| {
            word.text.chars().nth(SHORTEST_WORD - 1).is_some()
                && (!is_general || (TASTE.log_odds(word) > least_log_odds && is_clean(word)))
        });
        Self { sides, words, is_general }
    }

    /// With the safe words of general English, unless those give no solution.
    pub fn of_english(sides: Sides) -> Self {
        let with = |standard| Self::new(sides, &Vocabulary::English, standard);
        Some(with(Standard::Safe)).filter(Self::can_solve).unwrap_or_else(|| with(Standard::Likely))
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.words.iter().map(|word| word.text)
    }

    pub fn can_solve(&self) -> bool {
        let mut chains = self.chains();
        (1..=LONGEST_CHAIN).any(|length| !chains.all(length, 1).is_empty())
    }

    pub fn leave_out(&mut self, word: &str) {
        self.words.retain(|own| own.text != word);
    }

    /// Every solution with the fewest words, the best first.
    pub fn shortest(&self) -> Vec<Solution<'a>> {
        self.shortest_after("")
    }

    /// The same, of the ways to go on from words that have `played` for their letters.
    pub fn shortest_after(&self, played: &str) -> Vec<Solution<'a>> {
        let mut chains = self.chains();
        for index in played.chars().filter_map(|letter| self.sides.index_of(letter)) {
            (chains.last, chains.used) = (Some(index as u8), chains.used | 1 << index);
        }
        let some_of =
            |length| Some(chains.all(length, MOST_SOLUTIONS)).filter(|found| !found.is_empty());
        let mut found = (1..=LONGEST_CHAIN).find_map(some_of).unwrap_or_default();
        let mut costs = vec![f32::NAN; self.words.len()];
        if found.len() == MOST_SOLUTIONS {
            found.extend(chains.cheapest(found[0].len(), &self.costs(), 1000));
            found.sort_unstable();
            found.dedup();
        }
        let mut cost = |&word: &usize| {
            costs[word] = if costs[word].is_nan() { self.cost(word) } else { costs[word] };
            costs[word]
        };
        let mut rated: Vec<_> =
            found.iter().map(|it| (it.iter().map(&mut cost).sum::<f32>(), it)).collect();
        rated.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(b.1)));
        rated.into_iter().take(MOST_SOLUTIONS).map(|(_, chain)| self.spell(chain)).collect()
    }

    /// Up to `most` good solutions of just `length` words, none of which could be left off its end.
    pub fn good_of_length(&self, length: usize, most: usize) -> Vec<Solution<'a>> {
        let chains = self.chains().cheapest(length.min(LONGEST_CHAIN), &self.costs(), most);
        chains.iter().map(|chain| self.spell(chain)).collect()
    }

    fn spell(&self, chain: &[usize]) -> Solution<'a> {
        chain.iter().map(|&word| self.words[word].text).collect()
    }

    fn chains(&self) -> Chains {
        let places = LetterIndex::new(self.sides.letters());
        let index = |letter| places.of(letter).expect("the words are of the box's letters") as u8;
        Chains::new(self.words.iter().enumerate().map(|(word, entry)| {
            let indices = || entry.text.chars().map(index);
            let letters = indices().fold(0_u16, |letters, index| letters | 1 << index);
            let [first, last] =
                [indices().next(), indices().next_back()].map(Option::unwrap_or_default);
            Link { word, letters, first, last }
        }))
    }

    fn costs(&self) -> Vec<f32> {
        (0..self.words.len()).map(|word| self.cost(word)).collect()
    }

    /// Less for a word that is common and short, and that the game is sure to accept.
    fn cost(&self, word: usize) -> f32 {
        let entry =
            if self.is_general { self.words[word] } else { Entry::rated(self.words[word].text) };
        let risk = if self.is_general { 1.0 / (1.0 + TASTE.log_odds(&entry).exp()) } else { 0.0 };
        7.0 - entry.frequency() + 0.25 * entry.text.chars().count() as f32 + 60.0 * risk
    }
}
