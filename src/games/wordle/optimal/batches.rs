//! Divides the guesses of a large race into batches with letters in common, which can share the
//! tables of their [`Groups`](super::groups::Groups).

use std::collections::BTreeMap;

use crate::games::wordle::table::{Code, Position};
use crate::words::Word;

/// The classes of a smaller set are quickly counted as they are. Tests have only small ones.
const LARGE_SET: usize = if cfg!(test) { 12 } else { 200 };
/// This many of the best guesses go first and alone, since they set the ceiling for the rest.
const SINGLES: usize = if cfg!(test) { 2 } else { 32 };
/// Fewer guesses would not repay tables of their own.
const SMALLEST_BATCH: usize = if cfg!(test) { 4 } else { 150 };

/// Guesses that one thread tries in turn.
pub struct Batch {
    /// Each of the guesses has them all.
    letters: Vec<u16>,
    /// The guesses' places among the contenders, in ascending order.
    ranks: Vec<usize>,
}

/// The order of a race: first the singles one by one, and then the batches.
pub struct Schedule {
    singles: Vec<usize>,
    batches: Vec<Batch>,
}

impl Schedule {
    /// The `contenders` are columns, best first.
    pub fn new<C: Code>(position: Position<'_, C>, contenders: &[usize]) -> Self {
        let Position { table, set, .. } = position;
        let (mut singles, mut batches) = (Vec::from_iter(0..contenders.len()), Vec::new());
        if set.len() >= LARGE_SET && contenders.len() > SINGLES + SMALLEST_BATCH {
            let mut worth = count_letters(set.iter().map(|&row| table.word(row.into())));
            worth.values_mut().for_each(|count| *count = (*count).min(set.len() - *count));
            let rest = Batch { letters: Vec::new(), ranks: singles.split_off(SINGLES) };
            rest.divide(&|rank| table.word(contenders[rank]), &worth, &mut batches);
            batches.sort_by_key(|batch| batch.ranks[0]);
        }
        Self { singles, batches }
    }

    /// The ranks to try in this `turn`, and the letters that their guesses share.
    pub fn get(&self, turn: usize) -> Option<(&[usize], &[u16])> {
        match turn.checked_sub(self.singles.len()) {
            None => Some((&self.singles[turn..=turn], &[])),
            Some(batch) => {
                self.batches.get(batch).map(|batch| (&batch.ranks[..], &batch.letters[..]))
            }
        }
    }
}

impl Batch {
    /// Splits off the guesses with one more letter in common, for as long as there are enough.
    /// A letter's `worth` is the number of answers that have it or that lack it, whichever is less.
    fn divide(
        mut self,
        word: &impl Fn(usize) -> Word,
        worth: &BTreeMap<u16, usize>,
        batches: &mut Vec<Self>,
    ) {
        while let Some((letter, _)) = count_letters(self.ranks.iter().map(|&rank| word(rank)))
            .into_iter()
            .filter(|(letter, count)| *count >= SMALLEST_BATCH && !self.letters.contains(letter))
            .filter_map(|(letter, count)| Some((letter, count * worth.get(&letter)?)))
            .filter(|&(_, merit)| merit > 0)
            .max_by_key(|&(_, merit)| merit)
        {
            let has_letter = |rank: &mut usize| word(*rank).units().contains(&letter);
            let ranks = self.ranks.extract_if(.., has_letter).collect();
            let letters = [&self.letters[..], &[letter]].concat();
            Self { letters, ranks }.divide(word, worth, batches);
        }
        if !self.ranks.is_empty() {
            batches.push(self);
        }
    }
}

/// How many of `words` have each letter.
fn count_letters(words: impl Iterator<Item = Word>) -> BTreeMap<u16, usize> {
    let mut counts = BTreeMap::new();
    words.flat_map(Word::distinct_units).for_each(|unit| *counts.entry(unit).or_default() += 1);
    counts
}
