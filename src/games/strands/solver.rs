//! From a puzzle, and what has been learnt of it, to ranked solutions.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::board::Diagonals;
use super::features::{self, Amounts, Prices, Weights};
use super::meaning::{self, Meanings};
use super::search::{Cover, Search};
use super::words::Words;
use super::{Cells, Puzzle, Strand, reranking};
use crate::words::Vocabulary;

/// The model takes a few milliseconds for each text that it has not met.
const MOST_TEXTS: usize = 100;
/// The reranker is slower still. It reads only the best few, if they are within so many nats.
const MOST_RERANKED: usize = 10;
const RERANKING_MARGIN: f32 = 7.0;

/// What trying has shown.
#[derive(Debug, Clone, Default)]
pub struct Knowledge {
    pub found: Vec<Strand>,
    pub refused: Vec<Strand>,
    pub earlier: Earlier,
}

/// The strands that someone else has found, of which only the cells are known.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Earlier {
    pub cells: Cells,
    pub count: usize,
    pub has_spangram: bool,
}

impl Knowledge {
    pub fn covered(&self) -> Cells {
        self.found.iter().fold(self.earlier.cells, |cells, strand| cells | strand.cells())
    }

    pub fn count(&self) -> usize {
        self.found.len() + self.earlier.count
    }
}

#[derive(Debug, Clone)]
pub struct Solution {
    /// The spangram first. They leave cells over only if no whole solution was found.
    pub strands: Vec<Strand>,
    /// How likely it is to be right.
    pub chance: f32,
    pub amounts: Amounts,
    pub is_reranked: bool,
    /// How much less likely its words are than ordinary text, in nats.
    excess: f32,
}

impl Solution {
    /// Whether it has just these words on just these cells.
    pub fn is(&self, official: &[Strand]) -> bool {
        let has = |strand: &Strand| self.strands.iter().any(|own| own.matches(strand));
        self.strands.len() == official.len() && official.iter().all(has)
    }
}

#[derive(Debug, Clone)]
pub struct Findings {
    /// The likeliest first. There is at least one.
    pub solutions: Vec<Solution>,
    pub went_by_meaning: bool,
    pub ran_out_of_time: bool,
}

impl Findings {
    /// The share of belief in the solutions that have this strand.
    pub fn chance_of(&self, strand: &Strand) -> f32 {
        let has_it = |solution: &&Solution| solution.strands.iter().any(|own| own.matches(strand));
        self.solutions.iter().filter(has_it).map(|solution| solution.chance).sum::<f32>().min(1.0)
    }

    /// The strands of the best solution that are not yet found, the surest first.
    pub fn surest(&self, knowledge: &Knowledge) -> Vec<(&Strand, f32)> {
        let is_new = |strand: &&Strand| !knowledge.found.iter().any(|found| found.matches(strand));
        let new = self.solutions[0].strands.iter().filter(is_new);
        let mut strands: Vec<_> = new.map(|strand| (strand, self.chance_of(strand))).collect();
        // Of equally sure ones, a long one is less likely to be there by chance.
        let merit = |(strand, chance): &(&Strand, f32)| {
            (!strand.is_guess, (chance * 1000.0) as u32, strand.path.len())
        };
        strands.sort_by_key(|it| std::cmp::Reverse(merit(it)));
        strands
    }
}

pub struct Solver<'a> {
    puzzle: Puzzle,
    words: Words<'a>,
    prices: Prices,
    time_limit: Duration,
}

impl<'a> Solver<'a> {
    /// A search that takes longer than `time_limit` ends with the best that it has found.
    pub fn new(puzzle: &Puzzle, vocabulary: &'a Vocabulary, time_limit: Duration) -> Self {
        Self::with_prices(puzzle, vocabulary, time_limit, Prices::fitted())
    }

    pub fn with_prices(
        puzzle: &Puzzle,
        vocabulary: &'a Vocabulary,
        time_limit: Duration,
        prices: Prices,
    ) -> Self {
        Self {
            words: Words::on(&puzzle.board, vocabulary, &prices.plain),
            puzzle: puzzle.clone(),
            prices,
            time_limit,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Takes the number of strands to be the one that gives the most natural words.
    pub fn guess_count(&mut self, knowledge: &Knowledge) {
        /// The mean length of a board's strands, from the longest to the shortest that is usual.
        const LENGTHS: [f32; 2] = [9.0, 5.4];
        let free = self.puzzle.board.all() - knowledge.covered();
        let [fewest, most] =
            LENGTHS.map(|length| ((free.len() as f32 / length).round() as usize).max(1));
        let excess = |count: usize| {
            self.puzzle.count = count;
            let best = self.solve(knowledge, None).solutions.swap_remove(0);
            (if best.chance > 0.0 { best.excess } else { f32::MAX }, count)
        };
        let counts = (fewest..=most).map(|left| left + knowledge.count());
        let best = counts.map(excess).min_by(|a, b| a.0.total_cmp(&b.0));
        self.puzzle.count = best.map_or(self.puzzle.count, |best| best.1);
    }

    pub fn solve(
        &self,
        knowledge: &Knowledge,
        mut meanings: Option<&mut (dyn Meanings + '_)>,
    ) -> Findings {
        let deadline = Instant::now() + self.time_limit;
        let search =
            Search::run(&self.puzzle, &self.words, &self.prices.plain, knowledge, deadline);
        let mut solutions: Vec<_> =
            search.covers.iter().map(|it| self.solution(&search, it, knowledge)).collect();
        let went_by_meaning = meanings.as_deref_mut().is_some_and(|meanings| {
            keep_within(&mut solutions, MOST_TEXTS);
            meaning::weigh(&mut solutions, &self.puzzle.clue, meanings)
        });
        let weights = if went_by_meaning { &self.prices.with_meaning } else { &self.prices.plain };
        let cost = |solution: &Solution| weights.cost_of(&solution.amounts);
        solutions.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        drop_respellings(&mut solutions);
        share_out(1.0, &mut solutions, weights);

        let limit = cost(&solutions[0]) + RERANKING_MARGIN;
        let close = solutions.iter().take(MOST_RERANKED).take_while(|it| cost(it) < limit).count();
        if let Some(meanings) = meanings.filter(|_| went_by_meaning && close > 1)
            && reranking::weigh(&mut solutions[..close], &self.puzzle.clue, meanings)
        {
            let belief = solutions[..close].iter().map(|solution| solution.chance).sum();
            share_out(belief, &mut solutions[..close], &self.prices.reranked);
            solutions.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        }

        let found = 1.0 / (1.0 + odds_of_a_miss(solutions[0].excess, search.ran_out_of_time));
        for solution in &mut solutions {
            let is_whole = solution.strands.len() + knowledge.earlier.count == self.puzzle.count;
            solution.chance *= if is_whole { found } else { 0.0 };
        }
        Findings { solutions, went_by_meaning, ran_out_of_time: search.ran_out_of_time }
    }

    fn solution(&self, search: &Search<'_, '_>, cover: &Cover, knowledge: &Knowledge) -> Solution {
        let pieces: Vec<_> = cover.pieces.iter().map(|&at| &search.pieces[at]).collect();
        let mut amounts = Amounts::zero();
        let mut tally = |feature, amount| amounts[feature] += amount;
        pieces.iter().for_each(|piece| features::of_piece(piece, &mut tally));
        features::of_whole(&pieces, &mut tally);

        let (board, excess) = (&self.puzzle.board, pieces.iter().map(|piece| piece.excess()).sum());
        let mut walls =
            pieces.iter().fold(Diagonals::default(), |all, piece| all | piece.diagonals);
        let mut strands = knowledge.found.clone();
        for piece in pieces {
            let strand = piece.strand(board, walls);
            walls = walls | board.diagonals(&strand.path);
            strands.push(strand);
        }
        strands.sort_by_key(|strand| (!strand.is_spangram, strand.cells().first()));
        Solution { strands, chance: 0.0, amounts, is_reranked: false, excess }
    }
}

/// Divides `belief` among the solutions, by what each costs.
fn share_out(belief: f32, solutions: &mut [Solution], weights: &Weights) {
    let costs: Vec<_> = solutions.iter().map(|it| weights.cost_of(&it.amounts)).collect();
    let least = costs.iter().copied().fold(f32::MAX, f32::min);
    let total: f32 = costs.iter().map(|cost| (least - cost).exp()).sum();
    for (solution, cost) in solutions.iter_mut().zip(costs) {
        solution.chance = belief * (least - cost).exp() / total;
    }
}

/// The odds that the right solution is none of those found. Hardly any real one has more excess
/// than `IMPLAUSIBLE`.
fn odds_of_a_miss(excess: f32, ran_out_of_time: bool) -> f32 {
    const IMPLAUSIBLE: f32 = 22.0;
    ((excess - IMPLAUSIBLE) / 5.0).exp() + f32::from(ran_out_of_time)
}

/// Drops each solution that would bring the number of different texts past `most`.
fn keep_within(solutions: &mut Vec<Solution>, most: usize) {
    let mut texts = FxHashSet::default();
    solutions.retain(|solution| {
        let own = solution.strands.iter().map(|strand| strand.text.clone());
        let new: Vec<_> = own.filter(|text| !texts.contains(text)).collect();
        let fits = texts.len() + new.len() <= most;
        texts.extend(new.into_iter().filter(|_| fits));
        fits
    });
}

/// HOT DOG and HOTDOG are one answer, so only the likelier stays.
fn drop_respellings(solutions: &mut Vec<Solution>) {
    let mut seen = FxHashSet::default();
    solutions.retain(|solution| {
        let answers = solution.strands.iter().map(|strand| (strand.cells(), strand.word()));
        seen.insert(answers.collect::<std::collections::BTreeSet<_>>())
    });
}
