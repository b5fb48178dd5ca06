//! What can be proved of a position without trying guesses one by one.
//!
//! A cost is the number of guesses still to be made, summed over the answers. A guess that makes
//! `k` classes of `n` answers costs at least `3n - k`, and one less if it can win: in each class,
//! one answer takes one more guess and the others at least two.

use super::memo::{Key, Known, Proof, mix};
use crate::games::wordle::table::{Code, Position};

/// The cost of a position that cannot always be won.
pub const LOST: u32 = 1 << 30;

pub fn exact(cost: u32) -> Known {
    Known { cost, proof: Proof::Exact }
}

impl<C: Code> Position<'_, C> {
    pub fn size(&self) -> u32 {
        self.set.len() as u32
    }

    /// What the guesses left and the hints add to the key of the answers.
    pub fn salt(&self) -> Key {
        let salt = [mix(self.guesses_left as u64), mix(!(self.guesses_left as u64))];
        if self.hints.allow_all() {
            return salt;
        }
        let hints =
            self.hints.bits().into_iter().flat_map(|bits| [bits as u64, (bits >> 64) as u64]);
        hints.fold(salt, |key, bits| key.map(|half| mix(half ^ bits)))
    }

    /// The least that a guess with this score can cost.
    pub fn cost_for(&self, score: usize) -> u32 {
        (3 * self.size()).saturating_sub(score as u32)
    }

    /// From the size alone, if no guess scores over `top_score`.
    pub fn by_size(&self, top_score: usize) -> Known {
        match (self.size(), self.guesses_left) {
            (_, 0) | (2.., 1) => exact(LOST),
            (size @ (1 | 2), _) => exact(2 * size - 1),
            (size, 2) if size as usize > top_score => exact(LOST),
            (size, _) => {
                Known { cost: self.cost_for(top_score).max(2 * size - 1), proof: Proof::Bound }
            }
        }
    }

    /// An answer that tells all the others apart, or all but a pair, cannot be beaten. Gives its
    /// column and cost.
    pub fn by_own_words(&self) -> Option<(usize, u32)> {
        let (mut best, mut pairs_allowed) = (None, u32::from(self.guesses_left > 2));
        for column in self.set.iter().map(|&row| usize::from(row)) {
            match self.repeats(column, pairs_allowed) {
                Some(0) => return Some((column, 2 * self.size() - 1)),
                Some(_) => (best, pairs_allowed) = (Some((column, 2 * self.size())), 0),
                None => {}
            }
        }
        best
    }

    /// Counts every guess's classes, but only as closely as it takes to show a cost of `ceiling`.
    /// [`Self::by_own_words`] must have failed.
    pub fn by_counting(&self, ceiling: u32) -> Known {
        let (Self { table, set, hints, .. }, size) = (*self, self.set.len());
        if self.guesses_left == 2 {
            let separator = table.best_score(set, hints, false, size - 1, size);
            return exact(separator.map_or(LOST, |_| 2 * self.size()));
        }
        let floor = (3 * self.size()).saturating_sub(ceiling).max(1) as usize;
        match table.best_score(set, hints, true, floor, size) {
            Some((column, score)) if self.leaves_only_pairs(column, score) => {
                exact(self.cost_for(score))
            }
            Some((_, score)) => Known { cost: self.cost_for(score), proof: Proof::Counted },
            None => Known { cost: self.cost_for(floor), proof: Proof::Bound },
        }
    }

    fn leaves_only_pairs(&self, column: usize, score: usize) -> bool {
        4 * score >= 3 * self.set.len()
            && self.table.split(self.set, column).classes().all(|class| class.1.len() <= 2)
    }

    /// How many answers share their colouring with an earlier one, if no more than `most` do.
    fn repeats(&self, column: usize, most: u32) -> Option<u32> {
        // Colourings of long words can share a bit, so each hit is checked.
        let (mut seen, mut repeats) = ([0_u64; 4], 0);
        for (index, &row) in self.set.iter().enumerate() {
            let code = self.table.code(row, column);
            let (word, bit) = (&mut seen[code / 64 % 4], 1 << (code % 64));
            let is_repeat = || {
                C::RANGE == 256
                    || self.set[..index].iter().any(|&row| self.table.code(row, column) == code)
            };
            if *word & bit != 0 && is_repeat() {
                repeats += 1;
                if repeats > most {
                    return None;
                }
            }
            *word |= bit;
        }
        Some(repeats)
    }
}
