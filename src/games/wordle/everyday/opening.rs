//! Ranks guesses while thousands of words still fit, on samples of the likely ones.

use super::forecast::Forecast;
use super::safety::Safety;
use super::{Field, Position, Situation, Verdict, family};
use crate::games::wordle::Mode;
use crate::games::wordle::table::{Code, Hints, top};
use crate::words::Word;

/// The lightest words, up to this share of the weight, are left out of the samples.
const IGNORED_SHARE: f32 = 0.05;
/// The size of a sample, and the guesses that are kept after it.
const FIRST_ROUND: (usize, usize) = (400, 250);
const SECOND_ROUND: (usize, usize) = (2700, 8);

impl Situation<'_> {
    /// Counts classes twice, and then looks one guess ahead from each of the best few.
    pub(super) fn open<C: Code>(&self, wanted: Option<Word>) -> Vec<Verdict> {
        let rough = Field::new(&self.sample(FIRST_ROUND.0), self.clean_guesses());
        let table = rough.table::<C>();
        let shortlist = top(&table.scores(&table.all_rows(), Hints::default()), FIRST_ROUND.1);
        drop(table);

        let shortlist = shortlist
            .into_iter()
            .map(|column| rough.words[column])
            .filter(|&word| Some(word) != wanted);
        let field = Field::new(&self.sample(SECOND_ROUND.0), shortlist.chain(wanted));
        let (table, forecast) = (field.table::<C>(), Forecast::new(&field.weights, self.mode));
        let start = Position {
            table: &table,
            set: &table.all_rows(),
            hints: Hints::default(),
            guesses_left: self.guesses_left,
        };
        let total: f32 = field.weights.iter().sum();
        let verdict = |column| Verdict {
            guess: field.words[column],
            expected_guesses: forecast.glance_after(start, column) / total,
            words_at_risk: None,
        };
        let mut scores = table.scores(start.set, start.hints);
        let wanted = wanted.map(|word| field.column_of(word));
        // It may be illegal, so it is no contender unless it would have been one anyway.
        wanted
            .filter(|&column| !self.guesses.contains(&field.words[column]))
            .inspect(|&column| scores[column] = 0);
        for (score, _) in scores.iter_mut().zip(&field.words).filter(|it| it.1.is_offensive()) {
            *score = 0;
        }
        let finalists = top(&scores, SECOND_ROUND.1);
        let charges = self.traps(start, &field.weights, &finalists);
        let mut ranked = Vec::from_iter(finalists.iter().copied().map(verdict).zip(charges));
        let cost = |(verdict, charge): &(Verdict, f32)| verdict.expected_guesses + charge / total;
        ranked.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let mut verdicts: Vec<_> = ranked.into_iter().map(|it| it.0).collect();
        verdicts.extend(wanted.filter(|column| !finalists.contains(column)).map(verdict));
        verdicts
    }

    /// What each of `columns` is charged for the families that it traps. In hard mode, a guess that
    /// lights what BATCH, CATCH and HATCH share leaves them to be tried one by one.
    fn traps<C: Code>(
        &self,
        start: Position<'_, C>,
        weights: &[f32],
        columns: &[usize],
    ) -> Vec<f32> {
        if self.mode == Mode::Normal {
            return vec![0.0; columns.len()];
        }
        let families = family::look_alikes(start.table);
        let charge = |&column: &usize| {
            let mut safety = Safety::new(start.table, weights, self.whole_weight, self.mode);
            let losses = families.iter().filter_map(|(_, set)| {
                safety.loss_after(Position { set, ..start }, column, f32::INFINITY)
            });
            losses.map(|loss| loss.charge).sum()
        };
        columns.iter().map(charge).collect()
    }

    /// At most `size` candidates, at even steps through the heavier ones.
    fn sample(&self, size: usize) -> Vec<(Word, f32)> {
        let mut left = self.candidates.iter().map(|candidate| candidate.1).sum::<f32>()
            * (1.0 - IGNORED_SHARE);
        let heavy = self.candidates.iter().take_while(|candidate| {
            left -= candidate.1;
            left > 0.0
        });
        let heavy = (heavy.count() + 1).clamp(FIRST_ROUND.0, self.candidates.len());
        (0..size.min(heavy)).map(|index| self.candidates[index * heavy / size.min(heavy)]).collect()
    }
}
