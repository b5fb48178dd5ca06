//! Drops the guesses that can never be needed for a set of answers or any part of it.

use rustc_hash::FxHashSet;

use super::order::block_peaks;
use super::{Code, RowIndex, Table, best_first};
use crate::games::wordle::Mode;
use crate::words::{MAX_LENGTH, Word};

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
        let mut covered = Covered::new::<C>(&answers);
        answers
            .into_iter()
            .filter(|&word| is_playable(word))
            .for_each(|word| _ = covered.add(word));
        self.sorted_for(set, scores, |word| covered.add(word))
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

/// A tile tells nothing if all the answers have its letter equally often, and agree on whether it
/// is in that place. A guess tells no more than another that has all of its telling tiles.
struct Covered {
    /// For each letter, a bit for each place in which it tells something.
    telling: Vec<u8>,
    /// Every subset of the telling tiles of each guess so far.
    subsets: FxHashSet<u128>,
}

impl Covered {
    fn new<C: Code>(answers: &[Word]) -> Self {
        let places = |word: &Word, letter| {
            (0..MAX_LENGTH)
                .filter(|&place| word.units()[place] == letter)
                .fold(0_u8, |bits, place| bits | 1 << place)
        };
        let mut telling = vec![0; C::RANGE];
        let letters: FxHashSet<_> =
            answers.iter().flat_map(|word| word.units()).filter(|&unit| unit != 0).collect();
        for letter in letters {
            let first = places(&answers[0], letter);
            let differences = answers.iter().map(|word| places(word, letter)).map(|other| {
                if other.count_ones() == first.count_ones() { other ^ first } else { u8::MAX }
            });
            telling[usize::from(letter)] = differences.fold(0, |all, some| all | some);
        }
        Self { telling, subsets: FxHashSet::default() }
    }

    /// Gives whether no earlier guess tells as much.
    fn add(&mut self, guess: Word) -> bool {
        let tile = |(place, letter): (usize, u16)| {
            u128::from(letter * u16::from(self.telling[usize::from(letter)] >> place & 1))
                << (16 * place)
        };
        self.add_subsets(guess.units().into_iter().enumerate().map(tile).sum())
    }

    fn add_subsets(&mut self, tiles: u128) -> bool {
        let is_new = self.subsets.insert(tiles);
        if is_new {
            for mask in
                (0..MAX_LENGTH).map(|place| 0xffff << (16 * place)).filter(|mask| tiles & mask != 0)
            {
                self.add_subsets(tiles & !mask);
            }
        }
        is_new
    }
}
