//! The dictionary's words that a board spells.

use super::board::Diagonals;
use super::contractions::is_contraction;
use super::features::Weights;
use super::piece::{LETTER_COST, Piece, Wording, surprise};
use super::{Cell, Cells, Grid, SHORTEST};
use crate::words::english::{Entry, Reach, Trait};
use crate::words::{Vocabulary, informal};

/// For one word. More arise only on a board of very few different letters.
const MOST_PLACES: usize = 60;

/// One place of a word that could be a part of a phrase.
#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    pub entry: Entry<'a>,
    pub cells: Cells,
    pub ends: [Cell; 2],
    pub diagonals: Diagonals,
    /// See [`Piece::excess`].
    pub excess: f32,
}

pub struct Words<'a> {
    /// Those that could be theme words, cheapest first.
    pub pieces: Vec<Piece<'a>>,
    /// By their excess, the least first.
    pub parts: Vec<Part<'a>>,
}

impl<'a> Words<'a> {
    pub fn on(board: &Grid, vocabulary: &'a Vocabulary, weights: &Weights) -> Self {
        let letters: Vec<_> = board.all().iter().map(|cell| board.letter(cell)).collect();
        let may_follow = |first, second| {
            let mut firsts = board.all().iter().filter(|&cell| board.letter(cell) == first);
            firsts
                .any(|cell| board.neighbours(cell).iter().any(|next| board.letter(next) == second))
        };
        let is_listed = matches!(vocabulary, Vocabulary::Listed(_));
        let (mut pieces, mut parts) = (Vec::new(), Vec::new());
        let mut entries = vocabulary.spelt_with(&letters, may_follow, Reach::Everything);
        if !is_listed {
            entries.extend(informal::spelt_with(&letters));
        }
        for entry in entries {
            let entry = if is_listed { Entry::rated(entry.text) } else { entry };
            let places = places_of(board, entry);
            if places.first().is_some_and(|place| place.cells.len() >= SHORTEST) {
                pieces.extend(Piece::all_of(board, Wording::Known(vec![entry]), false, weights));
            }
            if is_listed || can_be_part(&entry) {
                parts.extend(places);
            }
        }
        pieces.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        parts.sort_by(|a, b| a.excess.total_cmp(&b.excess));
        Self { pieces, parts }
    }
}

fn places_of<'a>(board: &Grid, entry: Entry<'a>) -> Vec<Part<'a>> {
    let (mut places, mut paths): (Vec<Part<'_>>, _) = (Vec::new(), 0);
    board.trace(entry.text, board.all(), &mut |path| {
        let (cells, ends) = (path.iter().copied().collect(), [path[0], path[path.len() - 1]]);
        let diagonals = board.diagonals(path);
        match places.iter_mut().find(|place| (place.cells, place.ends) == (cells, ends)) {
            Some(place) => place.diagonals = place.diagonals.shared_with(diagonals),
            None => {
                let excess = surprise(&entry) - LETTER_COST * path.len() as f32;
                places.push(Part { entry, cells, ends, diagonals, excess });
            }
        }
        paths += 1;
        paths < MOST_PLACES
    });
    places
}

/// Nearly any two or three letters are some abbreviation, so a short part must be a common word.
fn can_be_part(entry: &Entry<'_>) -> bool {
    let is_contraction = is_contraction(entry);
    // Subtitles lack many a word that is often written, such as the names of foods.
    let is_written = entry.is(Trait::Playable) && entry.written >= 2.5;
    match entry.text.len() {
        1 => ["a", "i"].contains(&entry.text),
        2 => is_contraction || (entry.spoken >= 4.3 && entry.written >= 4.5),
        3 => is_contraction || entry.size <= 50 || entry.spoken >= 3.7,
        4..=6 => is_contraction || entry.size <= 70 || entry.spoken >= 2.0 || is_written,
        _ => true,
    }
}
