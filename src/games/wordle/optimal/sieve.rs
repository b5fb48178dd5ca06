//! Refutes a guess from the memo alone, without listing its classes. Among look-alikes, the class
//! with the fewest tiles lit is large, and many guesses leave the same one.

use super::memo::{Key, merge};
use super::position::LOST;
use super::search::Search;
use crate::games::wordle::table::{Code, Position};

pub struct Sieve<'a, C> {
    search: &'a Search<'a>,
    position: Position<'a, C>,
    top_score: usize,
    /// For each answer, its key and its colouring from the guess at hand.
    keys: Vec<Key>,
    codes: Vec<usize>,
}

impl<'a, C: Code> Sieve<'a, C> {
    /// No guess scores over `top_score` in `position`.
    pub fn new(search: &'a Search<'a>, position: Position<'a, C>, top_score: usize) -> Self {
        let Position { table, set, .. } = position;
        let keys = set.iter().map(|&row| search.keys[table.id(row.into())]).collect();
        Self { search, position, top_score, keys, codes: Vec::new() }
    }

    /// The least that the guess in `column`, which has this `score`, can cost.
    pub fn bound(&mut self, column: usize, score: usize) -> u32 {
        let Position { table, set, .. } = self.position;
        self.codes.clear();
        self.codes.extend(set.iter().map(|&row| table.code(row, column)));
        let least_lit = self.codes.iter().copied().fold(usize::MAX, usize::min);
        let (mut size, mut answers) = (0, Key::default());
        for (&code, key) in self.codes.iter().zip(&self.keys) {
            // A branch here would be mispredicted half the time.
            let mask = u64::from(code == least_lit).wrapping_neg();
            size += usize::from(code == least_lit);
            answers = merge(answers, key.map(|half| half & mask));
        }
        // This stands in for the class, of which only the size is looked at.
        let class = self.position.after(column, (least_lit, &set[..size]), self.search.mode);
        let mut cost = class.by_size(self.top_score).cost;
        if size > 2 && cost != LOST {
            let recalled = self.search.memo.get(merge(answers, class.salt()));
            cost = cost.max(recalled.map_or(0, |entry| entry.known.cost));
        }
        // The score has allowed for a cost of 2n - 1.
        self.position.cost_for(score) + cost - (2 * class.size() - 1)
    }
}
