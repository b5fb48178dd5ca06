//! Tries the guesses that could beat a position's first, on one thread or on all.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::groups::Groups;
use super::heats::Draw;
use super::memo::lock;
use super::search::{Crew, MANY_GUESSES, Search};
use super::sieve::Sieve;
use crate::StopReason;
use crate::games::wordle::table::{Code, Position};

/// The cheapest guess so far, or else the least that any tried so far could cost.
#[derive(Clone, Copy)]
pub struct Lead {
    pub cost: u32,
    /// Its rank, which settles a tie whatever the order of trying, and its id. The guess that was
    /// tried before the race has no rank, and wins every tie.
    pub guess: Option<(Option<usize>, usize)>,
}

impl Lead {
    /// What the guess of this `rank` must cost less than, to take the lead.
    fn bar(self, rank: usize, ceiling: u32) -> u32 {
        self.guess.map_or(ceiling, |(leader, _)| self.cost + u32::from(Some(rank) < leader))
    }

    fn offer(&mut self, rank: usize, id: usize, cost: u32, ceiling: u32) {
        if cost < self.bar(rank, ceiling) {
            *self = Self { cost, guess: Some((Some(rank), id)) };
        } else if self.guess.is_none() {
            self.cost = self.cost.min(cost);
        }
    }
}

impl Search<'_> {
    /// Tries `contenders`, which are columns by falling score, against the `lead`. `costs` runs from
    /// the floor to the ceiling.
    pub fn race<C: Code>(
        &self,
        position: Position<'_, C>,
        scores: &[u16],
        contenders: &[usize],
        lead: Lead,
        costs: Range<u32>,
        crew: Crew,
    ) -> Result<Lead, StopReason> {
        let top_score = scores.iter().copied().fold(0, u16::max).into();
        let (draw, next_turn) = (Draw::new(position, contenders), AtomicUsize::new(0));
        let lead = Mutex::new(lead);
        if crew == Crew::Root {
            lock(self.progress).begin(contenders.len());
        }
        let work = || -> Result<(), StopReason> {
            let mut sieve = Sieve::new(self, position, top_score);
            while let Some((ranks, letters)) = draw.get(next_turn.fetch_add(1, Ordering::Relaxed)) {
                let groups =
                    (!letters.is_empty()).then(|| Groups::new(position, letters, self.group_bytes));
                for &rank in ranks {
                    let (column, bar) = (contenders[rank], lock(&lead).bar(rank, costs.end));
                    let score = scores[column].into();
                    let mut cost = position.cost_for(score).max(costs.start);
                    if cost < bar {
                        cost = sieve.bound(column, score);
                    }
                    if cost < bar {
                        let (crew, groups) = (Crew::OneThread, groups.as_ref());
                        cost = self.try_guess(position, column, top_score, bar, crew, groups)?;
                    }
                    // A bar never rises, so a cost that passes it now was exact.
                    let mut lead = lock(&lead);
                    lead.offer(rank, position.table.id(column), cost, costs.end);
                    if crew == Crew::Root {
                        let mut progress = lock(self.progress);
                        progress.done += 1;
                        progress.best = lead.guess.map(|(_, id)| (id, lead.cost));
                    }
                }
            }
            Ok(())
        };
        if crew == Crew::OneThread || contenders.len() < MANY_GUESSES {
            work()?;
        } else {
            thread::scope(|scope| {
                let helpers: Vec<_> = (1..self.threads).map(|_| scope.spawn(work)).collect();
                let own = work();
                let outcomes = helpers.into_iter().map(|helper| {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                outcomes.fold(own, Result::and)
            })?;
        }
        Ok(*lock(&lead))
    }
}
