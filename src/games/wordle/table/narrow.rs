//! Drops the guesses that can never be needed for a set of answers or any part of it.

use super::dominance::Dominance;
use super::order::block_peaks;
use super::{Code, RowIndex, Table, best_first};
use crate::games::wordle::Mode;
use crate::words::Word;

impl<C: Code> Table<'_, C> {
    /// A table for `set` with only the columns that are of use, best first. `scores` are this
    /// table's on `set`, and the new one's are given with it. An answer makes another guess
    /// needless only if it `is_playable`.
    pub fn narrowed(
        &self,
        set: &[RowIndex],
        scores: &[u16],
        mode: Mode,
        is_playable: fn(Word) -> bool,
    ) -> (Self, Vec<u16>) {
        // In hard mode, a guess that tells less can leave more guesses legal.
        if mode == Mode::Hard {
            return self.sorted_for(set, scores, |_| true);
        }
        let answers: Vec<_> = set.iter().map(|&row| self.word(row.into())).collect();
        let mut dominance = Dominance::new(&answers);
        answers
            .into_iter()
            .filter(|&word| is_playable(word))
            .for_each(|word| _ = dominance.add(word));
        self.sorted_for(set, scores, |word| dominance.add(word))
    }

    /// The same, with the answers and those other guesses that split `set` and are `wanted`. It
    /// asks about the best first.
    pub fn sorted_for(
        &self,
        set: &[RowIndex],
        scores: &[u16],
        mut wanted: impl FnMut(Word) -> bool,
    ) -> (Self, Vec<u16>) {
        let mut is_useful: Vec<_> = scores.iter().map(|&score| score > 1).collect();
        let own = set.iter().map(|&row| usize::from(row));
        own.clone().for_each(|column| is_useful[column] = false);
        let mut others = best_first(scores, |column| is_useful[column]);
        others.retain(|&column| wanted(self.word(column)));
        let columns: Vec<_> = own.chain(others).collect();
        let scores: Vec<_> = columns.iter().map(|&column| scores[column]).collect();
        let mut table = Self::of_ids(
            self.words,
            columns.iter().map(|&column| self.ids[column]).collect(),
            set.len(),
        );
        table.ceilings = block_peaks(&scores);
        (table, scores)
    }
}
