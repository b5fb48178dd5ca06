//! Settles between the guesses that are quick and those that are safe.

use super::forecast::{Forecast, TIE};
use super::safety::{Loss, Safety};
use super::{Position, Situation, Verdict};
use crate::games::wordle::Mode;
use crate::games::wordle::table::Code;

/// What a forecast costs the search for safety, for each word.
const FORECAST_WORK: usize = 300;
/// What a sure win is worth, in guesses a game, while nothing is known of how answers are chosen.
const PREMIUM: f32 = 0.02;
/// A history of this many days halves that, since it shows how seldom an odd word is chosen.
const PREMIUM_DAYS: f32 = 30.0;
/// The shares of the budget at which the first search for a safe guess ends, and the trial of the
/// quickest guesses.
const SAFE_SHARE: f32 = 0.4;
const QUICK_SHARE: f32 = 0.6;

struct Entrant {
    column: usize,
    guesses: f32,
    /// It is known only for a guess that led when it was tried.
    loss: Option<Loss>,
    /// With the charge for that loss, and the premium unless the guess is safe.
    cost: f32,
}

impl Entrant {
    fn new(column: usize, guesses: f32) -> Self {
        Self { column, guesses, loss: None, cost: f32::INFINITY }
    }
}

pub struct Contest<'a, C> {
    start: Position<'a, C>,
    forecast: Forecast<'a>,
    safety: Safety<'a>,
    entrants: Vec<Entrant>,
    /// A guess is safe if it loses only as many words as any plan must.
    doomed: usize,
    /// The allowance for that many.
    tight: f32,
    premium: f32,
    /// The leader's cost, and whether any entrant is safe.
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
        let &Situation { mode, whole_weight, known_days, .. } = situation;
        let forecast = Forecast::new(weights, mode);
        let [searched, runners_up] = forecast.best_guesses(start);
        let mut safety = Safety::new(start.table, weights, whole_weight, mode);
        let mut contest = Self {
            start,
            forecast,
            entrants: searched.iter().map(|it| Entrant::new(it.0, it.1)).collect(),
            doomed: safety.floor(start).words,
            tight: safety.tight_allowance(start),
            safety,
            premium: 0.0,
            least: f32::INFINITY,
            is_safe: false,
        };

        // Hard mode must lose hundreds of odd words, so there no sure win is sought.
        if mode == Mode::Normal {
            if contest.doomed == 0 {
                contest.premium = PREMIUM * whole_weight / (1.0 + known_days as f32 / PREMIUM_DAYS);
            }
            contest.seek_a_safe_guess(searched[0]);
        }
        contest.try_the_quickest(&searched);
        if !contest.entrants[..searched.len()].iter().any(|it| contest.is_safe_loss(it.loss)) {
            contest.try_the_rest(searched[0].1, runners_up);
        }
        contest.verdicts(weights.iter().sum())
    }

    /// This comes first, since a search that has no loss to spare is far narrower than any other.
    fn seek_a_safe_guess(&mut self, (first, quickest): (usize, f32)) {
        self.enter(first, quickest, self.tight);
        self.find_safe(quickest, self.tight, SAFE_SHARE);
    }

    fn try_the_quickest(&mut self, searched: &[(usize, f32)]) {
        for &(column, guesses) in searched {
            if self.least.is_infinite() || !self.safety.has_spent(QUICK_SHARE) {
                self.enter(column, guesses, f32::INFINITY);
            }
        }
    }

    fn try_the_rest(&mut self, quickest: f32, runners_up: Vec<(usize, f32)>) {
        self.find_safe(quickest, f32::INFINITY, 1.0);
        for (column, floor) in runners_up {
            if !self.safety.has_spent(1.0) {
                self.enter(column, floor.max(quickest), f32::INFINITY);
            }
        }
    }

    /// Unless an entrant is safe, tries the guesses that split best until one is, or until this
    /// `share` of the budget is spent.
    fn find_safe(&mut self, quickest: f32, limit: f32, share: f32) {
        if self.is_safe {
            return;
        }
        for column in self.safety.likeliest_guesses(self.start, limit) {
            if !self.is_safe && !self.safety.has_spent(share) {
                self.enter(column, quickest, limit);
            }
        }
    }

    /// Tries a guess whose forecast is at least `floor`, if it could take the lead with a charge
    /// under `limit`.
    fn enter(&mut self, column: usize, floor: f32, limit: f32) {
        let known = self.entrants.iter().position(|entrant| entrant.column == column);
        let room = self.least - known.map_or(floor, |index| self.entrants[index].guesses);
        let charged = known.and_then(|index| self.entrants[index].loss);
        // An unsafe guess must leave room for the premium too, and a safe one need not.
        let allowance = (room - self.premium).max(room.min(self.tight)).min(limit);
        if allowance <= 0.0 || self.is_safe_loss(charged) {
            return;
        }
        let Some(loss) = self.safety.loss_after(self.start, column, allowance) else { return };
        let index = known.unwrap_or_else(|| {
            self.safety.spend(FORECAST_WORK * self.start.set.len());
            self.entrants.push(Entrant::new(column, self.forecast.after(self.start, column)));
            self.entrants.len() - 1
        });
        let is_safe = self.is_safe_loss(Some(loss));
        let entrant = &mut self.entrants[index];
        entrant.loss = Some(loss);
        entrant.cost = entrant.guesses + loss.charge + if is_safe { 0.0 } else { self.premium };
        self.least = self.least.min(entrant.cost);
        self.is_safe |= is_safe;
    }

    fn is_safe_loss(&self, loss: Option<Loss>) -> bool {
        loss.is_some_and(|loss| loss.words <= self.doomed)
    }

    /// The leader, and then the others by their forecasts.
    fn verdicts(mut self, total_weight: f32) -> Vec<Verdict> {
        // Of costs that are equal but for rounding, the forecast's order settles which leads.
        let leads = |entrant: &Entrant| entrant.cost * (1.0 - TIE) <= self.least;
        let leader = self.entrants.iter().position(leads).expect("the least cost is someone's");
        self.entrants[..=leader].rotate_right(1);
        self.entrants[1..].sort_by(|a, b| a.guesses.total_cmp(&b.guesses));
        let verdict = |entrant: &Entrant| Verdict {
            guess: self.start.table.word(entrant.column),
            expected_guesses: entrant.guesses / total_weight,
            words_at_risk: entrant.loss.map(|loss| loss.words),
        };
        self.entrants.iter().map(verdict).collect()
    }
}
