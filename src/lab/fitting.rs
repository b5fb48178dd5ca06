//! Fits the weights of the Strands solver to boards whose solutions are known.

use nalgebra::{DMatrix, DVector};

use crate::games::strands::features::{Feature, GUESSES, Prices, Weights};
use crate::games::strands::{Findings, Strand};

/// How firmly each weight is held to its first guess.
const PULL: f32 = 4.0;
const NEWTON_STEPS: usize = 25;

/// The solutions that were found for one board, as columns of features, and which is right.
pub struct Lesson {
    amounts: DMatrix<f32>,
    right: usize,
}

impl Lesson {
    /// There is none unless the right solution is among those found.
    pub fn new(findings: &Findings, official: &[Strand]) -> Option<Self> {
        let solutions = &findings.solutions;
        let right = solutions.iter().position(|solution| solution.is(official))?;
        // Taking the right one's amounts away changes no comparison, and keeps the sums small.
        let amount = |row: usize, column: usize| {
            solutions[column].amounts.0[row] - solutions[right].amounts.0[row]
        };
        Some(Self { amounts: DMatrix::from_fn(GUESSES.len(), solutions.len(), amount), right })
    }
}

/// The weights under which the right solutions are likeliest.
pub fn fit(lessons: &[Lesson]) -> Prices {
    Prices {
        plain: fit_first(lessons, Feature::Coherence as usize),
        with_meaning: fit_first(lessons, GUESSES.len()),
    }
}

/// Uses only so many of the features.
fn fit_first(lessons: &[Lesson], count: usize) -> Weights {
    let guesses = DVector::from_fn(count, |row, _| GUESSES[row].1);
    let mut pulls = DVector::repeat(count, PULL);
    // No published board is hand-made, so they would only teach that none is.
    pulls[Feature::HandMade as usize] = 1e4;
    let mut weights = guesses.clone();
    for _ in 0..NEWTON_STEPS {
        let mut slope = (&weights - &guesses).component_mul(&pulls);
        let mut curvature = DMatrix::from_diagonal(&pulls);
        for lesson in lessons {
            let amounts = lesson.amounts.rows(0, count);
            let costs = amounts.tr_mul(&weights);
            let odds = costs.add_scalar(-costs.min()).map(|cost| (-cost).exp());
            let chances = &odds / odds.sum();
            let expected = amounts * &chances;
            slope += amounts.column(lesson.right) - &expected;
            for (column, &chance) in amounts.column_iter().zip(&chances).filter(|it| *it.1 > 1e-4) {
                let offset = column - &expected;
                curvature.ger(chance, &offset, &offset, 1.0);
            }
        }
        let step = curvature.cholesky().expect("the pull keeps it positive").solve(&slope);
        weights -= &step / step.amax().max(2.0);
    }
    Weights(weights.iter().copied().chain(std::iter::repeat(0.0)).take(GUESSES.len()).collect())
}

/// In the form of `data/strands.tsv`.
pub fn table(Prices { plain, with_meaning }: &Prices) -> String {
    let row = |(at, (name, _)): (usize, &(&str, f32))| {
        format!("{name}\t{:.2}\t{:.2}\n", plain.0[at], with_meaning.0[at])
    };
    GUESSES.iter().enumerate().map(row).collect()
}
