//! Tries the guesses that could beat a position's first, on one thread or on all.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::batches::Schedule;
use super::groups::Groups;
use super::memo::lock;
use super::search::{Crew, MANY_GUESSES, Search};
use super::sieve::Sieve;
use crate::StopReason;
use crate::games::wordle::table::{Code, Position};

/// The cheapest guess so far, or else the least that any tried so far could cost.
#[derive(Clone, Copy)]
pub struct Incumbent {
    pub cost: u32,
    pub guess: Option<Choice>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    /// It settles a tie whatever the order of trying. The guess that was tried before the race has
    /// none, and wins every tie.
    pub rank: Option<usize>,
    pub id: usize,
}

impl Incumbent {
    /// What the guess of this `rank` must cost less than, to be the best.
    fn cutoff(self, rank: usize, ceiling: u32) -> u32 {
        self.guess.map_or(ceiling, |best| self.cost + u32::from(Some(rank) < best.rank))
    }

    fn offer(&mut self, rank: usize, id: usize, cost: u32, ceiling: u32) {
        if cost < self.cutoff(rank, ceiling) {
            *self = Self { cost, guess: Some(Choice { rank: Some(rank), id }) };
        } else if self.guess.is_none() {
            self.cost = self.cost.min(cost);
        }
    }
}

impl Search<'_> {
    /// Tries `contenders`, which are columns by falling score, against the `incumbent`. `costs` runs from
    /// the floor to the ceiling.
    pub fn race<C: Code>(
        &self,
        position: Position<'_, C>,
        scores: &[u16],
        contenders: &[usize],
        incumbent: Incumbent,
        costs: Range<u32>,
        crew: Crew,
    ) -> Result<Incumbent, StopReason> {
        let top_score = scores.iter().copied().fold(0, u16::max).into();
        let (schedule, next_turn) = (Schedule::new(position, contenders), AtomicUsize::new(0));
        let incumbent = Mutex::new(incumbent);
        if crew == Crew::Root {
            lock(self.progress).begin(contenders.len());
        }
        let work = || -> Result<(), StopReason> {
            let mut sieve = Sieve::new(self, position, top_score);
            while let Some((ranks, letters)) =
                schedule.get(next_turn.fetch_add(1, Ordering::Relaxed))
            {
                let groups =
                    (!letters.is_empty()).then(|| Groups::new(position, letters, self.group_bytes));
                for &rank in ranks {
                    let (column, cutoff) =
                        (contenders[rank], lock(&incumbent).cutoff(rank, costs.end));
                    let score = scores[column].into();
                    let mut cost = position.cost_for(score).max(costs.start);
                    if cost < cutoff {
                        cost = sieve.bound(column, score);
                    }
                    if cost < cutoff {
                        let (crew, groups) = (Crew::OneThread, groups.as_ref());
                        cost = self.try_guess(position, column, top_score, cutoff, crew, groups)?;
                    }
                    // A cutoff never rises, so a cost that passes it now was exact.
                    let mut incumbent = lock(&incumbent);
                    incumbent.offer(rank, position.table.id(column), cost, costs.end);
                    if crew == Crew::Root {
                        let mut progress = lock(self.progress);
                        progress.done += 1;
                        progress.best = incumbent.guess.map(|best| (best.id, incumbent.cost));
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
        Ok(*lock(&incumbent))
    }
}
