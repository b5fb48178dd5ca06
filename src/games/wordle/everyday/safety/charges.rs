//! What it costs to leave a word out of reach.

use crate::games::wordle::table::RowIndex;

/// What a lost game is charged.
const GUESSES_PER_LOSS: f32 = 100.0;
/// It is added to each word's chance of being the answer, so that even the oddest word is worth
/// saving. More saves few more words, and costs the likely ones.
const LEAST_CHANCE: f32 = 5.5e-6;
/// A word with a greater chance than this is familiar.
const FAMILIAR_CHANCE: f32 = 3.0 * LEAST_CHANCE;

/// Words that a plan does not reach, and what they are charged, in the units of a forecast.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Loss {
    pub words: usize,
    pub charge: f32,
}

impl Loss {
    pub fn and(self, other: Self) -> Self {
        Self { words: self.words + other.words, charge: self.charge + other.charge }
    }
}

/// The weights of a table's rows, and of all the game's answers.
pub struct Charges<'a> {
    pub weights: &'a [f32],
    pub whole_weight: f32,
}

impl Charges<'_> {
    /// The words of `set` to save first, where `allowance` lets some be lost. There are none
    /// unless it has both familiar words and others.
    pub fn familiar<'s>(&self, set: &'s [RowIndex], allowance: f32) -> &'s [RowIndex] {
        let least = FAMILIAR_CHANCE * self.whole_weight;
        let count = set.partition_point(|&row| self.weights[usize::from(row)] > least);
        let is_mixed = (2..set.len()).contains(&count);
        if is_mixed && self.most_lost(set, allowance) > 0 { &set[..count] } else { &[] }
    }

    /// The most words of `set` that are charged less than `allowance`.
    pub fn most_lost(&self, set: &[RowIndex], allowance: f32) -> usize {
        ((allowance / self.least_charge(set) * (1.0 - 1e-4)) as usize).min(set.len() - 1)
    }

    pub fn least_charge(&self, set: &[RowIndex]) -> f32 {
        self.loss_of(&set[set.len() - 1..]).charge
    }

    pub fn loss_of(&self, rows: &[RowIndex]) -> Loss {
        let weight =
            |&row: &RowIndex| self.weights[usize::from(row)] + LEAST_CHANCE * self.whole_weight;
        Loss { words: rows.len(), charge: GUESSES_PER_LOSS * rows.iter().map(weight).sum::<f32>() }
    }
}
