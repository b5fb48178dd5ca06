//! Finds the strategy with the fewest guesses in all that always wins, and proves it the best.

mod batches;
mod checkpoint;
mod groups;
mod memo;
mod position;
mod race;
mod search;
mod sieve;
mod subsets;

use std::collections::BTreeSet;
use std::sync::Mutex;

use memo::{Memo, lock, mix};
use miette::Diagnostic;
use position::LOST;
use search::{Crew, Search};
use thiserror::Error;

use super::Mode;
use super::table::{self, Code, Hints, MAX_ROWS, Position, Table};
use crate::words::Word;
use crate::{Stop, StopReason};

/// In whole tables: that itself and its sorted copy, and what each thread narrows it to.
const TABLES: (f64, f64) = (2.2, 0.25);
/// A batch can lie within a class of another's guess, and each has tables for its groups.
const NESTED_BATCHES: usize = 2;
/// The program itself, and its lists.
const BASE_BYTES: usize = 20_000_000;

/// What is to be optimised.
#[derive(Debug, Clone)]
pub struct Problem {
    /// The answers, and then the other guesses, each in alphabetical order.
    words: Vec<Word>,
    answers: usize,
    mode: Mode,
    opener: Option<Word>,
    max_guesses: usize,
}

impl Problem {
    /// Every answer and the opener are accepted as guesses. All words must be of one length.
    pub fn new(
        answers: &[Word],
        guesses: &[Word],
        mode: Mode,
        opener: Option<Word>,
        max_guesses: usize,
    ) -> Self {
        let answers: BTreeSet<_> = answers.iter().copied().collect();
        let others: BTreeSet<_> =
            guesses.iter().copied().chain(opener).filter(|word| !answers.contains(word)).collect();
        Self {
            answers: answers.len(),
            words: answers.into_iter().chain(others).collect(),
            mode,
            opener,
            max_guesses,
        }
    }

    /// The same for every problem whose proofs are the same, whatever the opener and the limit.
    fn fingerprint(&self) -> u64 {
        let units = self.words.iter().flat_map(|word| word.units()).map(u64::from);
        units.chain([self.answers as u64, self.mode as u64]).fold(0, |hash, next| mix(hash ^ next))
    }

    /// The same only for the very same problem.
    pub fn call_id(&self) -> u64 {
        let opener = self.opener.into_iter().flat_map(Word::units).map(u64::from);
        opener
            .chain([self.max_guesses as u64])
            .fold(self.fingerprint(), |hash, next| mix(hash ^ next))
    }

    fn table_bytes(&self) -> f64 {
        let width = if table::fits_bytes(&self.words) { 1.0 } else { 2.0 };
        self.answers as f64 * self.words.len() as f64 * width
    }

    fn least_memory(&self, threads: usize) -> usize {
        let tables = TABLES.0 + TABLES.1 * threads as f64;
        BASE_BYTES.saturating_add((self.table_bytes() * tables) as usize)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Error, Diagnostic)]
pub enum TooLarge {
    #[error("there are more than the limit of {MAX_ROWS} answers")]
    #[diagnostic(help("give a shorter list with --answers"))]
    Answers,

    #[error("these lists need {0} MB for their tables alone")]
    #[diagnostic(help("give shorter lists, fewer --threads, or more --memory"))]
    Memory(usize),
}

/// How far a search has got with the openers, or for one opener with its classes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    pub done: usize,
    pub count: usize,
    /// The id of the best opener so far, and its total.
    best: Option<(usize, u32)>,
}

impl Progress {
    fn begin(&mut self, count: usize) {
        (self.done, self.count) = (0, count);
    }
}

/// One search. Other threads may ask for its progress and a checkpoint while it runs.
pub struct Optimizer {
    problem: Problem,
    threads: usize,
    memo: Memo,
    group_bytes: usize,
    progress: Mutex<Progress>,
}

impl Optimizer {
    pub fn new(problem: Problem, threads: usize, memory_bytes: usize) -> Result<Self, TooLarge> {
        let tables = problem.least_memory(threads);
        if problem.answers > MAX_ROWS {
            return Err(TooLarge::Answers);
        }
        let spare =
            memory_bytes.checked_sub(tables).ok_or(TooLarge::Memory(tables.div_ceil(1_000_000)))?;
        let batches = NESTED_BATCHES * threads;
        let group_bytes = (problem.table_bytes() as usize).min(spare / 2 / batches);
        let memo = Memo::new(spare - batches * group_bytes);
        Ok(Self { problem, threads, memo, group_bytes, progress: Mutex::default() })
    }

    /// With the best opener so far, and its total.
    pub fn progress(&self) -> (Progress, Option<(Word, u32)>) {
        let progress = *lock(&self.progress);
        (progress, progress.best.map(|(id, total)| (self.problem.words[id], total)))
    }

    /// Gives the guesses for each answer, or `None` if no strategy always wins.
    /// Of equal openers, it takes the same on every run.
    pub fn run(&self, stop: &Stop) -> Result<Option<Vec<Vec<Word>>>, StopReason> {
        let search = self.search(stop);
        if table::fits_bytes(&self.problem.words) {
            self.run_with::<u8>(&search)
        } else {
            self.run_with::<u16>(&search)
        }
    }

    fn search<'a>(&'a self, stop: &'a Stop) -> Search<'a> {
        let &Self { ref problem, threads, ref memo, group_bytes, ref progress } = self;
        let keys = (0..problem.answers).map(memo::answer_key).collect();
        Search { mode: problem.mode, memo, keys, threads, group_bytes, stop, progress }
    }

    fn run_with<C: Code>(&self, search: &Search<'_>) -> Result<Option<Vec<Vec<Word>>>, StopReason> {
        let Problem { words, answers, opener, max_guesses, .. } = &self.problem;
        let table = Table::<C>::new(words, *answers);
        let start = Position {
            table: &table,
            set: &table.all_rows(),
            hints: Hints::default(),
            guesses_left: *max_guesses,
        };
        let opener = match words.iter().position(|word| Some(word) == opener.as_ref()) {
            Some(column) => {
                let ceiling = start.size() * *max_guesses as u32 + 1;
                let cost = search.try_guess(
                    start,
                    column,
                    table.colourings() + 1,
                    ceiling,
                    Crew::Root,
                    None,
                )?;
                (cost < ceiling).then_some(column)
            }
            None => search.best_guess(start, 0, LOST, Crew::Root)?.1,
        };
        let mut games = Vec::new();
        opener
            .map(|column| play_out(search, start, column, &mut Vec::new(), &mut games))
            .transpose()?;
        Ok(opener.map(|_| games))
    }
}

/// Adds the best game for each answer of `position` that goes on from `played` with `column`.
/// The table must be the whole one, whose columns are ids.
fn play_out<C: Code>(
    search: &Search<'_>,
    position: Position<'_, C>,
    column: usize,
    played: &mut Vec<Word>,
    games: &mut Vec<Vec<Word>>,
) -> Result<(), StopReason> {
    let Position { table, set, .. } = position;
    played.push(table.word(column));
    if set.iter().any(|&row| usize::from(row) == column) {
        games.push(played.clone());
    }
    for class in table.split(set, column).classes() {
        let next = position.after(column, class, search.mode);
        let entry = search.memo.get(search.key_of(&next));
        let known = next
            .by_own_words()
            .map(|own| own.0)
            .or(entry.and_then(|entry| entry.guess).map(|id| id as usize));
        let column = match known {
            Some(column) => Some(column),
            None => {
                search
                    .best_guess(
                        next,
                        entry.map_or(0, |entry| entry.known.cost),
                        LOST,
                        Crew::OneThread,
                    )?
                    .1
            }
        };
        play_out(search, next, column.expect("the position was proved to be won"), played, games)?;
    }
    played.pop();
    Ok(())
}

#[cfg(test)]
mod tests;
