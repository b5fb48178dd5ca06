//! Reads whichever game a picture shows.

use image::{RgbImage, imageops};

use super::wordle::SearchResult;
use super::{cells, wordle};
use crate::games::{self, GameKind};
use crate::vision::{ReadError, mirror};
use crate::words::Lexicon;

/// The best that a search for one game, or for any, came up with.
pub enum Finding {
    Wordle(Box<SearchResult>),
    Cells(Result<Box<cells::View>, ReadError>),
}

impl Finding {
    fn legibility(&self, picture: &RgbImage, lexicon: &Lexicon) -> f32 {
        match self {
            Self::Wordle(found) => {
                found.view.as_ref().map_or(0.0, |view| view.legibility(picture, lexicon))
            }
            Self::Cells(view) => view.as_ref().map_or(0.0, |view| view.legibility()),
        }
    }
}

/// A picture of another game than `wanted` is refused with that game's name, and a mirror image as one.
pub fn search(picture: &RgbImage, wanted: Option<GameKind>, lexicon: &Lexicon) -> Finding {
    let finding = search_as_it_is(picture, wanted, lexicon);
    let own = finding.legibility(picture, lexicon);
    if own >= mirror::BEYOND_DOUBT {
        return finding;
    }
    let flipped = imageops::flip_horizontal(picture);
    let rival = match (&finding, wanted) {
        (Finding::Cells(Err(ReadError::OtherGame(_))), _) => return finding,
        // These spare the search for the games that it would not be read as.
        (Finding::Wordle(_), Some(_)) => Finding::Wordle(wordle::search(&flipped, lexicon).into()),
        (Finding::Cells(_), Some(_)) => Finding::Cells(cells::read(&flipped, wanted).map(Box::new)),
        (_, None) => search_as_it_is(&flipped, None, lexicon),
    };
    match finding {
        _ if rival.legibility(&flipped, lexicon) < own + mirror::LEAD => finding,
        Finding::Wordle(found) => {
            Finding::Wordle(SearchResult { reading: Err(ReadError::Mirrored), ..*found }.into())
        }
        Finding::Cells(_) => Finding::Cells(Err(ReadError::Mirrored)),
    }
}

/// The fault of a picture that shows another game than `wanted`.
pub fn other_game(picture: &RgbImage, wanted: GameKind) -> Option<ReadError> {
    match search_as_it_is(picture, Some(wanted), &Lexicon::builtin()) {
        Finding::Cells(Err(fault @ ReadError::OtherGame(_))) => Some(fault),
        _ => None,
    }
}

fn search_as_it_is(picture: &RgbImage, wanted: Option<GameKind>, lexicon: &Lexicon) -> Finding {
    let wordle_game = games::wordle::KIND;
    if let Some(game) = wanted.filter(|game| game.name != wordle_game.name) {
        let is_wordle = || wordle::search(picture, lexicon).reading.is_ok();
        return Finding::Cells(match cells::read(picture, Some(game)) {
            Err(ReadError::NoBoard) if is_wordle() => Err(ReadError::OtherGame(wordle_game.title)),
            view => view.map(Box::new),
        });
    }
    let found = wordle::search(picture, lexicon);
    let Err(fault) = found.reading else { return Finding::Wordle(found.into()) };
    match (cells::read(picture, wanted), wanted) {
        (Ok(view), _) => Finding::Cells(Ok(view.into())),
        (Err(other @ ReadError::OtherGame(_)), _) => Finding::Cells(Err(other)),
        (Err(other), None) if found.view.is_none() && other > fault => Finding::Cells(Err(other)),
        _ => Finding::Wordle(found.into()),
    }
}

/// Finds the Wordle board in a screenshot or a photo, and reads it. It refuses rather than guesses.
///
/// `lexicon` holds the words that the game knows, against which doubtful tiles are checked.
pub fn read(picture: &RgbImage, lexicon: &Lexicon) -> Result<wordle::Reading, ReadError> {
    match search(picture, Some(games::wordle::KIND), lexicon) {
        Finding::Wordle(found) => found.reading,
        Finding::Cells(view) => {
            Err(view.map_or_else(|it| it, |it| ReadError::OtherGame(it.game.title)))
        }
    }
}
