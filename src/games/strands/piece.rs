//! A strand that might be in the solution, with what its price rests on.

use super::board::Diagonals;
use super::contractions;
use super::features::{self, Weights};
use super::{Cell, Cells, Grid, Strand};
use crate::words::english::{self, Entry, Trait};

/// What a letter of ordinary text costs, in nats. A piece that costs less is worth building on.
pub const LETTER_COST: f32 = 2.2;

#[derive(Debug, Clone)]
pub enum Wording<'a> {
    /// One word, or the words of a phrase.
    Known(Vec<Entry<'a>>),
    /// Letters, with how unlike a word they are, in nats.
    Guessed(String, f32),
}

#[derive(Debug, Clone)]
pub struct Piece<'a> {
    pub wording: Wording<'a>,
    pub is_spangram: bool,
    pub cells: Cells,
    /// Every order through the cells that spells it.
    pub paths: Vec<Vec<Cell>>,
    /// The steps that all those paths take.
    pub diagonals: Diagonals,
    /// Whether the board spells it on other cells too, which the real game's boards never do.
    pub is_ambiguous: bool,
    /// Whether a path of it has its ends on opposite sides.
    pub ends_on_sides: bool,
    pub cost: f32,
}

/// More ways to spell one word arise only on a board of very few different letters.
const MOST_PATHS: usize = 200;

impl<'a> Piece<'a> {
    /// One piece for each set of cells that spells `wording`.
    pub fn all_of(
        board: &Grid,
        wording: Wording<'a>,
        is_spangram: bool,
        weights: &Weights,
    ) -> Vec<Self> {
        let mut paths = Vec::new();
        board.trace(&wording.text().replace(' ', ""), board.all(), &mut |path| {
            paths.push((path.iter().copied().collect::<Cells>(), path.to_vec()));
            paths.len() < MOST_PATHS
        });
        paths.sort();
        let is_ambiguous = paths.first().map(|it| it.0) != paths.last().map(|it| it.0);
        let piece = |same: &[(Cells, Vec<Cell>)]| {
            let paths: Vec<_> = same.iter().map(|it| it.1.clone()).collect();
            let ends = |path: &Vec<Cell>| Cells::one(path[0]) | Cells::one(path[path.len() - 1]);
            let steps = paths.iter().map(|path| board.diagonals(path));
            let piece = Self {
                wording: wording.clone(),
                is_spangram,
                cells: same[0].0,
                diagonals: steps.reduce(Diagonals::shared_with).unwrap_or_default(),
                ends_on_sides: paths.iter().any(|path| board.is_spanned_by(ends(path))),
                is_ambiguous,
                paths,
                cost: 0.0,
            };
            let mut cost = 0.0;
            features::of_piece(&piece, &mut |feature, value| cost += weights[feature] * value);
            Self { cost, ..piece }
        };
        paths.chunk_by(|a, b| a.0 == b.0).map(piece).collect()
    }

    /// How much more it costs as plain text than its letters usually do.
    pub fn excess(&self) -> f32 {
        let nats = match &self.wording {
            Wording::Known(parts) => parts.iter().map(surprise).sum(),
            Wording::Guessed(_, nats) => *nats,
        };
        nats - LETTER_COST * self.cells.len() as f32
    }

    /// Whether it is a word in common use, or words that are known to go together.
    pub fn is_familiar(&self) -> bool {
        const LEAST_FREQUENCY: f32 = 2.0;
        match &self.wording {
            Wording::Known(parts) if parts.len() == 1 => parts[0].frequency() >= LEAST_FREQUENCY,
            Wording::Known(parts) => {
                parts.windows(2).all(|pair| english::pair(pair[0].text, pair[1].text).is_some())
            }
            Wording::Guessed(..) => false,
        }
    }

    /// By the path that crosses least of `others` and of itself.
    pub fn strand(&self, board: &Grid, others: Diagonals) -> Strand {
        let crossings = |path: &&Vec<Cell>| {
            let own = board.diagonals(path);
            (own.crosses(others), own.crosses(own))
        };
        Strand {
            text: self.wording.text(),
            path: self.paths.iter().min_by_key(crossings).cloned().unwrap_or_default(),
            is_spangram: self.is_spangram,
            is_guess: matches!(self.wording, Wording::Guessed(..)),
        }
    }
}

impl Wording<'_> {
    pub fn text(&self) -> String {
        match self {
            Self::Known(parts) => parts.iter().map(|part| part.text).collect::<Vec<_>>().join(" "),
            Self::Guessed(letters, _) => letters.clone(),
        }
    }
}

/// The cost of a word in running text, in nats.
pub fn surprise(entry: &Entry<'_>) -> f32 {
    // Counts miss contractions, having split them at the apostrophe.
    let least = match contractions::restored(entry.text) {
        Some(_) => 5.2,
        None if entry.is(Trait::Contraction) && entry.size > 70 => 4.5,
        None => 1.0,
    };
    1.0 + (9.0 - entry.frequency().max(least)) * std::f32::consts::LN_10
}
