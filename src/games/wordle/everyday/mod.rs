//! Chooses a guess when answers are not equally likely.
//!
//! A guess is worth the guesses that it is expected to need (`forecast`), plus a charge for each
//! word that it might no longer be possible to reach in time (`safety`). Both searches are limited
//! by counts of their work, never by the clock, so a position always gets the same guess.

mod forecast;
mod opening;
mod rating;
mod safety;

use rustc_hash::FxHashSet;

use forecast::Forecast;
use safety::{Loss, Safety};

use super::Mode;
use super::table::{self, Code, Hints, RowIndex, Table};
use crate::words::Word;

pub fn knob(i: usize, default: f32) -> f32 {
    static K: std::sync::LazyLock<Vec<Option<f32>>> = std::sync::LazyLock::new(|| {
        (0..20).map(|i| std::env::var(format!("K{i}")).ok().and_then(|v| v.parse().ok())).collect()
    });
    K[i].unwrap_or(default)
}

/// With more words left than this, looking to the end of the game would take too long.
const MAX_SEARCHED: usize = 2000;

/// A point in a game.
pub struct Situation<'a> {
    /// The words that fit, with their weights, heaviest first. There is at least one.
    pub candidates: &'a [(Word, f32)],
    /// The legal guesses, among which are the candidates.
    pub guesses: &'a [Word],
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

/// One node of a search.
#[derive(Clone, Copy)]
struct Position<'a, C> {
    table: &'a Table<'a, C>,
    /// In ascending order, which is heaviest first.
    set: &'a [RowIndex],
    hints: Hints,
    guesses_left: usize,
}

impl<'a, C: Code> Position<'a, C> {
    fn after(&self, column: usize, (code, set): (usize, &'a [RowIndex]), mode: Mode) -> Self {
        let hints = Hints::after(self.table.word(column), code, mode);
        Self { table: self.table, set, hints, guesses_left: self.guesses_left.saturating_sub(1) }
    }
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

    fn search<C: Code>(&self, wanted: Option<Word>) -> Vec<Verdict> {
        let field = Field::new(self.candidates, self.guesses.iter().copied());
        let whole = field.table::<C>();
        let set = &whole.all_rows();
        let (table, _) = whole.narrowed(set, &whole.scores(set, Hints::default()), self.mode);
        let start = Position {
            table: &table,
            set,
            hints: Hints::default(),
            guesses_left: self.guesses_left,
        };
        let mut verdicts = self.weigh(start, &field.weights);
        if let Some(guess) =
            wanted.filter(|&word| verdicts.iter().all(|verdict| verdict.guess != word))
        {
            let field = Field::new(self.candidates, self.guesses.iter().copied().chain([guess]));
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

    /// Tries the quickest guesses until one is safe, and after the first few those that split best.
    fn weigh<C: Code>(&self, start: Position<'_, C>, weights: &[f32]) -> Vec<Verdict> {
        let (forecast, mut safety) =
            (Forecast::new(weights, self.mode), Safety::new(weights, self.mode));
        let [searched, runners_up] = forecast.best_guesses(start);
        let (quickest, mut least) = (searched[0].1, f32::INFINITY);
        let mut tried: Vec<_> =
            searched.into_iter().map(|(column, guesses)| (column, guesses, None)).collect();
        let charge = |loss: Option<Loss>| loss.map_or(f32::INFINITY, |loss| loss.charge);
        let mut is_safe = false;
        for (column, guesses, loss) in &mut tried {
            if *guesses >= least || (least.is_finite() && safety.is_half_spent()) {
                break;
            }
            *loss = safety.loss_after(start, *column, least - *guesses);
            least = least.min(*guesses + charge(*loss));
            is_safe |= loss.is_some_and(|loss| loss.words == 0);
        }
        if !is_safe {
            let safest =
                safety.likeliest_guesses(start).into_iter().map(|column| (column, quickest, true));
            for (column, floor, is_for_safety) in safest.chain(
                runners_up.into_iter().map(|(column, floor)| (column, floor.max(quickest), false)),
            ) {
                let known = tried.iter().position(|tried| tried.0 == column);
                if safety.is_spent() {
                    break;
                } else if floor < least
                    && !(is_safe && is_for_safety)
                    && let Some(loss) = safety.loss_after(start, column, least - floor)
                {
                    let guesses = known.map_or_else(
                        || forecast.after(start, column),
                        |index| tried.remove(index).1,
                    );
                    safety.spend(start.set.len() * 300);
                    least = least.min(guesses + loss.charge);
                    is_safe |= loss.words == 0;
                    tried.push((column, guesses, Some(loss)));
                }
            }
        }
        tried.sort_by(|a, b| (a.1 + charge(a.2)).total_cmp(&(b.1 + charge(b.2))));
        let total: f32 = weights.iter().sum();
        let verdict = |(column, guesses, loss): (usize, f32, Option<Loss>)| Verdict {
            guess: start.table.word(column),
            expected_guesses: guesses / total,
            words_at_risk: loss.map(|loss| loss.words),
        };
        tried.into_iter().map(verdict).collect()
    }
}

/// About how many more guesses the words of a class take, summed by their weights.
pub fn class_estimate(total_weight: f32, heaviest: f32) -> f32 {
    rating::of_class(total_weight, heaviest).estimate
}

#[cfg(test)]
mod tests;
