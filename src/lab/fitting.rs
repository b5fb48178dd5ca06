//! Fits the weights of the Strands solver to boards whose solutions are known.

use std::path::PathBuf;
use std::time::Duration;

use jiff::civil::Date;
use nalgebra::{DMatrix, DVector};

use super::Outcome;
use crate::games::strands::features::{Feature, GUESSES, Prices, Weights};
use crate::games::strands::{Knowledge, Puzzle, Solution, Solver, Strand};
use crate::services::model::{Model, Reranker, Retry};
use crate::services::nyt::{self, Edition, StrandsPuzzle};
use crate::words::Vocabulary;

/// How firmly each weight is held to its first guess.
const REGULARISATION: f32 = 4.0;
/// The reranker knows most of what the other features do, so beside it they start at this share of
/// their weights.
const SHARE_BESIDE_RERANKER: f32 = 0.4;
const NEWTON_STEPS: usize = 25;

/// The solutions that were found for one board, as columns of features, and which is right.
struct Example {
    amounts: DMatrix<f32>,
    right: usize,
}

impl Example {
    /// There is none unless the right solution is among those found.
    fn new(solutions: &[Solution], official: &[Strand]) -> Option<Self> {
        let right = solutions.iter().position(|solution| solution.is(official))?;
        // Taking the right one's amounts away changes no comparison, and keeps the sums small.
        let amount = |row: usize, column: usize| {
            solutions[column].amounts.0[row] - solutions[right].amounts.0[row]
        };
        Some(Self { amounts: DMatrix::from_fn(GUESSES.len(), solutions.len(), amount), right })
    }
}

#[derive(Default)]
pub struct Examples {
    found: Vec<Example>,
    /// With only the solutions that the reranker read.
    reranked: Vec<Example>,
}

/// Solves the boards that were published by `until`.
pub fn examples(files: &[PathBuf], until: Date) -> Outcome<Examples> {
    let reranker = Reranker::fetch(Retry::Always, &mut |_, _, _| ())?;
    let mut model = Model::open(None, &mut |_, _, _| ())?.with_reranker(Some(reranker));
    let mut examples = Examples::default();
    for file in files {
        let Edition { puzzle: StrandsPuzzle { board, clue, official, .. }, date } =
            nyt::read(file)?;
        let Some(official) = official.filter(|_| date.is_some_and(|date| date <= until)) else {
            continue;
        };
        let puzzle = Puzzle::new(board, &clue.unwrap_or_default(), official.len())?;
        let solver = Solver::new(&puzzle, &Vocabulary::English, Duration::from_secs(60));
        let mut solutions = solver.solve(&Knowledge::default(), Some(&mut model)).solutions;
        examples.found.extend(Example::new(&solutions, &official));
        solutions.retain(|solution| solution.is_reranked);
        examples.reranked.extend(Example::new(&solutions, &official));
    }
    eprintln!("The right solution was among those found for {} boards.", examples.found.len());
    Ok(examples)
}

/// The weights under which the right solutions are likeliest.
pub fn fit(Examples { found, reranked }: &Examples) -> Prices {
    let mut guesses: Vec<_> = GUESSES.iter().map(|feature| feature.1).collect();
    let [meaning, reranker] =
        [Feature::Coherence, Feature::SpangramAfterClue].map(|it| it as usize);
    let plain = fit_first(found, &guesses[..meaning]);
    let with_meaning = fit_first(found, &guesses[..reranker]);
    for at in (0..reranker).filter(|&at| at != Feature::HandMade as usize) {
        guesses[at] = SHARE_BESIDE_RERANKER * with_meaning.0[at];
    }
    Prices { plain, with_meaning, reranked: fit_first(reranked, &guesses) }
}

/// Uses only the features for which there are `guesses`.
fn fit_first(examples: &[Example], guesses: &[f32]) -> Weights {
    let (count, guesses) = (guesses.len(), DVector::from_column_slice(guesses));
    let mut penalties = DVector::repeat(count, REGULARISATION);
    // No published board is hand-made, so they would only teach that none is.
    penalties[Feature::HandMade as usize] = 1e4;
    let mut weights = guesses.clone();
    for _ in 0..NEWTON_STEPS {
        let mut slope = (&weights - &guesses).component_mul(&penalties);
        let mut curvature = DMatrix::from_diagonal(&penalties);
        for example in examples {
            let amounts = example.amounts.rows(0, count);
            let costs = amounts.tr_mul(&weights);
            let odds = costs.add_scalar(-costs.min()).map(|cost| (-cost).exp());
            let chances = &odds / odds.sum();
            let expected = amounts * &chances;
            slope += amounts.column(example.right) - &expected;
            for (column, &chance) in amounts.column_iter().zip(&chances).filter(|it| *it.1 > 1e-4) {
                let offset = column - &expected;
                curvature.ger(chance, &offset, &offset, 1.0);
            }
        }
        let step = curvature.cholesky().expect("regularisation keeps it positive").solve(&slope);
        weights -= &step / step.amax().max(2.0);
    }
    Weights(weights.iter().copied().chain(std::iter::repeat(0.0)).take(GUESSES.len()).collect())
}

/// In the form of `data/strands.tsv`.
pub fn table(Prices { plain, with_meaning, reranked }: &Prices) -> String {
    let row = |(at, (name, _)): (usize, &(&str, f32))| {
        format!("{name}\t{:.2}\t{:.2}\t{:.2}\n", plain.0[at], with_meaning.0[at], reranked.0[at])
    };
    GUESSES.iter().enumerate().map(row).collect()
}
