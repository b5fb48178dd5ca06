//! Divides the guesses of a large race into heats with letters in common, which can share the
//! tables of their [`Groups`](super::groups::Groups).

use std::collections::BTreeMap;

use crate::games::wordle::table::{Code, Position};
use crate::words::Word;

/// The classes of a smaller set are quickly counted as they are. Tests have only small ones.
const LARGE_SET: usize = if cfg!(test) { 12 } else { 200 };
/// This many of the best guesses go first and alone, since they set the ceiling for the rest.
const SEEDS: usize = if cfg!(test) { 2 } else { 32 };
/// Fewer guesses would not repay tables of their own.
const SMALLEST_HEAT: usize = if cfg!(test) { 4 } else { 150 };

/// Guesses that one thread tries in turn.
pub struct Heat {
    /// Each of the guesses has them all.
    letters: Vec<u16>,
    /// The guesses' places among the contenders, in ascending order.
    ranks: Vec<usize>,
}

/// The order of a race: first the seeds one by one, and then the heats.
pub struct Draw {
    seeds: Vec<usize>,
    heats: Vec<Heat>,
}

impl Draw {
    /// The `contenders` are columns, best first.
    pub fn new<C: Code>(position: Position<'_, C>, contenders: &[usize]) -> Self {
        let Position { table, set, .. } = position;
        let (mut seeds, mut heats) = (Vec::from_iter(0..contenders.len()), Vec::new());
        if set.len() >= LARGE_SET && contenders.len() > SEEDS + SMALLEST_HEAT {
            let mut worth = count_letters(set.iter().map(|&row| table.word(row.into())));
            worth.values_mut().for_each(|count| *count = (*count).min(set.len() - *count));
            let rest = Heat { letters: Vec::new(), ranks: seeds.split_off(SEEDS) };
            rest.divide(&|rank| table.word(contenders[rank]), &worth, &mut heats);
            heats.sort_by_key(|heat| heat.ranks[0]);
        }
        Self { seeds, heats }
    }

    /// The ranks to try in this `turn`, and the letters that their guesses share.
    pub fn get(&self, turn: usize) -> Option<(&[usize], &[u16])> {
        match turn.checked_sub(self.seeds.len()) {
            None => Some((&self.seeds[turn..=turn], &[])),
            Some(heat) => self.heats.get(heat).map(|heat| (&heat.ranks[..], &heat.letters[..])),
        }
    }
}

impl Heat {
    /// Splits off the guesses with one more letter in common, for as long as there are enough.
    /// A letter's `worth` is the number of answers that have it or that lack it, whichever is less.
    fn divide(
        mut self,
        word: &impl Fn(usize) -> Word,
        worth: &BTreeMap<u16, usize>,
        heats: &mut Vec<Self>,
    ) {
        while let Some((letter, _)) = count_letters(self.ranks.iter().map(|&rank| word(rank)))
            .into_iter()
            .filter(|(letter, count)| *count >= SMALLEST_HEAT && !self.letters.contains(letter))
            .filter_map(|(letter, count)| Some((letter, count * worth.get(&letter)?)))
            .filter(|&(_, merit)| merit > 0)
            .max_by_key(|&(_, merit)| merit)
        {
            let has_letter = |rank: &mut usize| word(*rank).units().contains(&letter);
            let ranks = self.ranks.extract_if(.., has_letter).collect();
            let letters = [&self.letters[..], &[letter]].concat();
            Self { letters, ranks }.divide(word, worth, heats);
        }
        if !self.ranks.is_empty() {
            heats.push(self);
        }
    }
}

/// How many of `words` have each letter.
fn count_letters(words: impl Iterator<Item = Word>) -> BTreeMap<u16, usize> {
    let mut counts = BTreeMap::new();
    words.flat_map(distinct_units).for_each(|unit| *counts.entry(unit).or_default() += 1);
    counts
}

/// Each letter of `word` once.
pub fn distinct_units(word: Word) -> impl Iterator<Item = u16> {
    let units = word.units();
    let is_first = move |&place: &usize| !units[..place].contains(&units[place]);
    (0..word.length()).filter(is_first).map(move |place| units[place])
}
