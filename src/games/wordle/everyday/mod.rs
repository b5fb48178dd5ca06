//! Chooses a guess when answers are not equally likely.
//!
//! A guess is worth the guesses that it is expected to need (`forecast`), plus a charge for each
//! word that it might no longer be possible to reach in time (`safety`). Both searches are limited
//! by counts of their work, never by the clock, so a position always gets the same guess. Ties go
//! to the guess that is quicker to type (`typing`).

mod contest;
mod family;
mod forecast;
mod opening;
mod rating;
mod restraint;
mod safety;
mod typing;

use contest::Contest;
use forecast::Forecast;
use rustc_hash::FxHashSet;

use super::Mode;
use super::table::{self, Code, Hints, Position, Table};
use crate::words::Word;

/// With more words left than this, looking to the end of the game would take too long.
const MAX_SEARCHED: usize = 2000;

/// A point in a game.
pub struct Situation<'a> {
    /// The words that fit, with their weights, heaviest first. There is at least one.
    pub candidates: &'a [(Word, f32)],
    /// The legal guesses, among which are the candidates.
    pub guesses: &'a [Word],
    /// The weight of all of the game's answers, whether or not they fit.
    pub whole_weight: f32,
    /// The earlier answers that the weights allow for.
    pub known_days: usize,
    pub mode: Mode,
    pub guesses_left: usize,
}

/// What a guess is expected to cost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Verdict {
    pub guess: Word,
    /// With this one.
    pub expected_guesses: f32,
    /// How many words the best plan that was found leaves out of reach, if one was sought.
    pub words_at_risk: Option<usize>,
}

/// The makings of a table: some candidates with their weights, and then the other guesses.
struct Field {
    words: Vec<Word>,
    weights: Vec<f32>,
}

impl Field {
    fn new(candidates: &[(Word, f32)], guesses: impl IntoIterator<Item = Word>) -> Self {
        let (mut words, weights): (Vec<_>, _) = candidates.iter().copied().unzip();
        let own: FxHashSet<_> = words.iter().copied().collect();
        words.extend(guesses.into_iter().filter(|word| !own.contains(word)));
        Self { words, weights }
    }

    fn table<C: Code>(&self) -> Table<'_, C> {
        Table::new(&self.words, self.weights.len())
    }

    fn column_of(&self, word: Word) -> usize {
        self.words.iter().position(|&other| other == word).expect("it was among the guesses")
    }
}

impl Situation<'_> {
    /// The best few guesses, best first, and then `wanted` if it is not among them.
    pub fn rank(&self, wanted: Option<Word>) -> Vec<Verdict> {
        let fits_bytes = table::fits_bytes(self.guesses) && table::fits_bytes(wanted.as_slice());
        let rank = match (fits_bytes, self.candidates.len() <= MAX_SEARCHED) {
            (true, true) => Self::search::<u8>,
            (false, true) => Self::search::<u16>,
            (true, false) => Self::open::<u8>,
            (false, false) => Self::open::<u16>,
        };
        rank(self, wanted)
    }

    /// An offensive word that cannot be the answer is never played.
    fn clean_guesses(&self) -> impl Iterator<Item = Word> {
        self.guesses.iter().copied().filter(|word| !word.is_offensive())
    }

    fn search<C: Code>(&self, wanted: Option<Word>) -> Vec<Verdict> {
        let field = Field::new(self.candidates, self.clean_guesses());
        let whole = field.table::<C>();
        let set = &whole.all_rows();
        let scores = whole.scores(set, Hints::default());
        let (table, _) = whole.narrowed(set, &scores, self.mode, |word| !word.is_offensive());
        let start = Position {
            table: &table,
            set,
            hints: Hints::default(),
            guesses_left: self.guesses_left,
        };
        let mut verdicts = Contest::hold(self, start, &field.weights);
        if self.mode == Mode::Normal {
            let best = verdicts[0].guess;
            let twin = typing::quickest_twin(&whole, &scores, field.column_of(best));
            verdicts.iter_mut().filter(|it| it.guess == twin).for_each(|it| it.guess = best);
            verdicts[0].guess = twin;
        }
        if let Some(guess) =
            wanted.filter(|&word| verdicts.iter().all(|verdict| verdict.guess != word))
        {
            let field = Field::new(self.candidates, self.clean_guesses().chain([guess]));
            let start = Position { table: &field.table::<C>(), ..start };
            let cost =
                Forecast::new(&field.weights, self.mode).after(start, field.column_of(guess));
            verdicts.push(Verdict {
                guess,
                expected_guesses: cost / field.weights.iter().sum::<f32>(),
                words_at_risk: None,
            });
        }
        verdicts
    }
}

/// About how many more guesses the words of a class take, summed by their weights.
pub fn class_estimate(total_weight: f32, heaviest: f32) -> f32 {
    rating::of_class(total_weight, heaviest).estimate
}

#[cfg(test)]
mod tests;
