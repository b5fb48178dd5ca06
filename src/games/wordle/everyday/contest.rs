//! Settles between the guesses that are quick and those that are safe.

use super::forecast::Forecast;
use super::safety::{Loss, Safety};
use super::{Position, Situation, Verdict};
use crate::games::wordle::table::Code;

/// What a forecast costs the search for safety, for each word.
const FORECAST_WORK: usize = 300;

struct Entrant {
    column: usize,
    guesses: f32,
    /// It is known only for a guess that led when it was tried.
    loss: Option<Loss>,
}

impl Entrant {
    fn cost(&self) -> f32 {
        self.guesses + self.loss.map_or(f32::INFINITY, |loss| loss.charge)
    }
}

pub struct Contest<'a, C> {
    start: Position<'a, C>,
    forecast: Forecast<'a>,
    safety: Safety<'a>,
    entrants: Vec<Entrant>,
    /// The leader's cost, and whether any entrant reaches every word.
    least: f32,
    is_safe: bool,
}

impl<'a, C: Code> Contest<'a, C> {
    /// Gives the entrants, best first.
    pub fn hold(
        situation: &Situation<'_>,
        start: Position<'a, C>,
        weights: &'a [f32],
    ) -> Vec<Verdict> {
        let forecast = Forecast::new(weights, situation.mode);
        let [searched, runners_up] = forecast.best_guesses(start);
        let safety = Safety::new(weights, situation.whole_weight, situation.mode);
        let entrants = searched
            .iter()
            .map(|&(column, guesses)| Entrant { column, guesses, loss: None })
            .collect();
        let mut contest =
            Self { start, forecast, safety, entrants, least: f32::INFINITY, is_safe: false };

        for &(column, guesses) in &searched {
            if contest.least.is_infinite() || !contest.safety.is_half_spent() {
                contest.enter(column, guesses);
            }
        }
        if !contest.is_safe {
            contest.look_further(searched[0].1, &runners_up);
        }

        contest.entrants.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let total: f32 = weights.iter().sum();
        let verdict = |entrant: &Entrant| Verdict {
            guess: start.table.word(entrant.column),
            expected_guesses: entrant.guesses / total,
            words_at_risk: entrant.loss.map(|loss| loss.words),
        };
        contest.entrants[1..].sort_by(|a, b| a.guesses.total_cmp(&b.guesses));
        contest.entrants.iter().map(verdict).collect()
    }

    /// Finds any safe guess among those that split best, and then a quicker one if it can.
    fn look_further(&mut self, quickest: f32, runners_up: &[(usize, f32)]) {
        for column in self.safety.likeliest_guesses(self.start) {
            if !self.is_safe && !self.safety.is_spent() {
                self.enter(column, quickest);
            }
        }
        for &(column, floor) in runners_up {
            if !self.safety.is_spent() {
                self.enter(column, floor.max(quickest));
            }
        }
    }

    /// Tries a guess whose forecast is at least `floor`, if it could take the lead.
    fn enter(&mut self, column: usize, floor: f32) {
        let known = self.entrants.iter().position(|entrant| entrant.column == column);
        let floor = known.map_or(floor, |index| self.entrants[index].guesses);
        let allowance = Some(self.least - floor).filter(|&allowance| allowance > 0.0);
        let Some(loss) =
            allowance.and_then(|allowance| self.safety.loss_after(self.start, column, allowance))
        else {
            return;
        };
        let index = known.unwrap_or_else(|| {
            self.safety.spend(FORECAST_WORK * self.start.set.len());
            self.entrants.push(Entrant {
                column,
                guesses: self.forecast.after(self.start, column),
                loss: None,
            });
            self.entrants.len() - 1
        });
        self.entrants[index].loss = Some(loss);
        self.least = self.least.min(self.entrants[index].cost());
        self.is_safe |= loss.words == 0;
    }
}
