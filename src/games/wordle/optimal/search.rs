//! Depth-first search under a ceiling. Each function gives a cost that is exact if it is under
//! the ceiling, and otherwise a lower bound that is at least the ceiling.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::Progress;
use super::groups::Groups;
use super::memo::{Entry, Key, Known, Memo, Proof, lock, merge};
use super::position::{LOST, exact};
use super::race::{Choice, Incumbent};
use crate::games::wordle::Mode;
use crate::games::wordle::table::{Code, Hints, Position, best_first};
use crate::{Stop, StopReason};

/// Up to this size, trying a set's own words is quicker than looking it up.
const SMALL_SET: u32 = 12;
/// With more guesses than this to try, a table of the position's own pays for itself, and so do
/// threads.
pub const MANY_GUESSES: usize = if cfg!(test) { 8 } else { 24 };
/// A skim looks at this many of a group's best guesses.
const SKIMMED_GUESSES: usize = if cfg!(test) { 64 } else { 512 };
/// A smaller class is as quickly counted in full.
const SKIMMED_SET: u32 = if cfg!(test) { 3 } else { 24 };
/// A smaller set is over before threads could be started. Tests have only small ones.
const SHARED_SET: u32 = if cfg!(test) { 6 } else { 40 };

pub struct Search<'a> {
    pub mode: Mode,
    pub memo: &'a Memo,
    /// Random bits for each answer.
    pub keys: Vec<Key>,
    pub threads: usize,
    /// What the tables of one batch's groups may take.
    pub group_bytes: usize,
    pub stop: &'a Stop,
    pub progress: &'a Mutex<Progress>,
}

/// Who is working on a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Crew {
    OneThread,
    AllThreads,
    /// All threads, at the start of the game, where progress is shown.
    Root,
}

/// One class of a guess.
pub struct Part<'a, C> {
    pub position: Position<'a, C>,
    /// Set by [`Search::recall`].
    pub key: Key,
    pub known: Known,
}

impl<'a, C: Code> Part<'a, C> {
    pub fn new(position: Position<'a, C>, top_score: usize) -> Self {
        Self { position, key: Key::default(), known: position.by_size(top_score) }
    }

    pub fn learn(&mut self, known: Known) {
        self.known = Known { cost: known.cost.max(self.known.cost), ..known };
    }

    /// Does some `work` on this part, in its group's table if that has one.
    fn within<T>(&self, groups: Option<&Groups<'_, C>>, work: impl FnOnce(&Part<'_, C>) -> T) -> T {
        match groups.and_then(|groups| groups.table_for(self.position.set)) {
            Some((table, set)) => {
                work(&Part { position: Position { table, set: &set, ..self.position }, ..*self })
            }
            None => work(self),
        }
    }

    /// Roughly what counting would add to the bound, for the work that it takes.
    fn promise(&self) -> f32 {
        let size = self.position.size() as f32;
        let likely_score = (4.7 * size.sqrt()).min(0.9 * size);
        (3.0 * size - likely_score - self.known.cost as f32).max(0.01)
            / (size * (size / 4.0 + 8.0).min(50.0))
    }
}

impl Search<'_> {
    /// The cost of `position` with the best guess, and that guess's id if it is under `ceiling`.
    /// No guess costs less than `floor`.
    pub fn best_guess<C: Code>(
        &self,
        position: Position<'_, C>,
        floor: u32,
        ceiling: u32,
        crew: Crew,
    ) -> Result<(u32, Option<usize>), StopReason> {
        let Position { table, set, hints, guesses_left } = position;
        let most = position.size() * guesses_left as u32;
        let ceiling = ceiling.min(most + 1);
        let scores = table.scores(set, hints);
        let top_score = scores.iter().copied().fold(0, u16::max);
        let floor = floor.max(position.cost_for(top_score.into()));
        let mut incumbent = Incumbent { cost: floor, guess: None };
        if floor < ceiling {
            let first = scores.iter().position(|&score| score == top_score).unwrap_or(0);
            let helpers = if crew == Crew::OneThread { crew } else { Crew::AllThreads };
            let cost = self.try_guess(position, first, top_score.into(), ceiling, helpers, None)?;
            incumbent = Incumbent {
                cost,
                guess: (cost < ceiling).then_some(Choice { rank: None, id: table.id(first) }),
            };

            let cutoff = cost.min(ceiling);
            let is_contender = |score: u16| score > 1 && position.cost_for(score.into()) < cutoff;
            let count = if cost > floor {
                scores.iter().filter(|&&score| is_contender(score)).count()
            } else {
                0
            };
            if count > MANY_GUESSES {
                let (table, scores) = table.narrowed(set, &scores, self.mode, |_| true);
                let position = Position {
                    table: &table,
                    set: &table.all_rows(),
                    hints: Hints::default(),
                    guesses_left,
                };
                let contenders = best_first(&scores, |column| is_contender(scores[column]));
                incumbent =
                    self.race(position, &scores, &contenders, incumbent, floor..ceiling, crew)?;
            } else if count > 1 {
                let contenders = best_first(&scores, |column| is_contender(scores[column]));
                incumbent = self.race(
                    position,
                    &scores,
                    &contenders[1..],
                    incumbent,
                    floor..ceiling,
                    crew,
                )?;
            }
            if incumbent.guess.is_none() {
                let untried = scores.iter().filter(|&&score| score > 1 && !is_contender(score));
                let least = untried.max().map_or(LOST, |&score| position.cost_for(score.into()));
                incumbent.cost = incumbent.cost.min(least);
            }
        }
        Ok((
            if incumbent.cost > most { LOST } else { incumbent.cost },
            incumbent.guess.map(|guess| guess.id),
        ))
    }

    /// The cost of `position` with the guess in `column`. No guess scores over `top_score` there.
    ///
    /// The classes' bounds are raised in passes from cheap to dear, until they add up to the
    /// ceiling or are all exact.
    pub fn try_guess<C: Code>(
        &self,
        position: Position<'_, C>,
        column: usize,
        top_score: usize,
        ceiling: u32,
        crew: Crew,
        groups: Option<&Groups<'_, C>>,
    ) -> Result<u32, StopReason> {
        self.stop.reason().map_or(Ok(()), Err)?;
        let split = position.table.split(position.set, column);
        let (mut total, mut parts) = (position.size(), Vec::new());
        for class in split.classes() {
            let part = Part::new(position.after(column, class, self.mode), top_score);
            total += part.known.cost;
            if total >= ceiling {
                return Ok(total);
            } else if part.known.proof != Proof::Exact {
                parts.push(part);
            }
        }
        parts.sort_unstable_by_key(|part| Reverse(part.position.size()));
        if crew == Crew::Root {
            lock(self.progress).begin(parts.len());
        }

        // `$learn` is given the cost at which the part alone would bring the total to the ceiling.
        macro_rules! pass {
            (|$part:ident, $enough:pat_param| $learn:expr) => {
                for $part in parts.iter_mut().filter(|part| part.known.proof != Proof::Exact) {
                    let rest = total - $part.known.cost;
                    let $enough = ceiling - rest;
                    let known: Known = $learn;
                    $part.learn(known);
                    total = rest + $part.known.cost;
                    if total >= ceiling {
                        return Ok(total);
                    }
                }
            };
        }
        pass!(|part, _| self.recall(part));
        parts.sort_unstable_by(|a, b| b.promise().total_cmp(&a.promise()));
        if groups.is_some() {
            pass!(|part, enough| self.skim(part, groups, enough));
        }
        pass!(|part, enough| match part.known.proof {
            Proof::Bound => part.within(groups, |part| self.count(part, enough)),
            _ => part.known,
        });
        parts.sort_unstable_by_key(|part| Reverse(part.position.size()));
        pass!(|part, enough| self.by_union(part, top_score, enough));
        pass!(|part, _| self.by_families(part, top_score)?);
        // Small classes go first, to lower the ceiling for the large. But until some guess is known
        // to win, only a loss can refute this one, and the large are likeliest to be lost.
        if ceiling <= position.size() * position.guesses_left as u32 {
            parts.reverse();
        }
        pass!(|part, enough| part.within(groups, |part| self.solve(part, enough, crew))?);
        Ok(total)
    }

    pub fn key_of<C: Code>(&self, position: &Position<'_, C>) -> Key {
        let keys = position.set.iter().map(|&row| self.keys[position.table.id(row.into())]);
        keys.fold(position.salt(), merge)
    }

    pub fn recall<C: Code>(&self, part: &mut Part<'_, C>) -> Known {
        let mut known = part.known;
        if part.position.size() <= SMALL_SET {
            if let Some((_, cost)) = part.position.by_own_words() {
                return exact(cost);
            }
            known.cost = 2 * part.position.size();
        }
        part.key = self.key_of(&part.position);
        self.memo.get(part.key).map_or(known, |entry| entry.known)
    }

    /// Counts only the guesses that are best for the part's group, and takes the others' scores on
    /// the group as bounds. That gives much of a count's gain for little of its work.
    fn skim<C: Code>(
        &self,
        part: &Part<'_, C>,
        groups: Option<&Groups<'_, C>>,
        ceiling: u32,
    ) -> Known {
        if part.known.proof != Proof::Bound || part.position.size() < SKIMMED_SET {
            return part.known;
        }
        part.within(groups, |part| {
            let reach = part.position.cost_for(part.position.table.ceiling_from(SKIMMED_GUESSES));
            if reach > part.known.cost + 2 {
                self.count(part, ceiling.min(reach))
            } else {
                part.known
            }
        })
    }

    pub fn count<C: Code>(&self, part: &Part<'_, C>, ceiling: u32) -> Known {
        let own =
            (part.position.size() > SMALL_SET).then(|| part.position.by_own_words()).flatten();
        let known = own.map_or_else(|| part.position.by_counting(ceiling), |own| exact(own.1));
        self.remember(part, known, None)
    }

    pub fn solve<C: Code>(
        &self,
        part: &Part<'_, C>,
        ceiling: u32,
        crew: Crew,
    ) -> Result<Known, StopReason> {
        let is_shared = crew != Crew::OneThread && part.position.size() >= SHARED_SET;
        let helpers = if is_shared { Crew::AllThreads } else { Crew::OneThread };
        let (cost, guess) = self.best_guess(part.position, part.known.cost, ceiling, helpers)?;
        if crew == Crew::Root {
            lock(self.progress).done += 1;
        }
        let proof = if guess.is_some() || cost == LOST { Proof::Exact } else { Proof::Counted };
        Ok(self.remember(part, Known { cost, proof }, guess))
    }

    pub fn remember<C: Code>(
        &self,
        part: &Part<'_, C>,
        known: Known,
        guess: Option<usize>,
    ) -> Known {
        let (answers, guess) = (part.position.size() as u16, guess.map(|id| id as u32));
        self.memo.put(part.key, Entry { known, answers, guess });
        known
    }
}
