//! The PUZZLE of Strands, Letter Boxed and the Bee, which may be a picture, and a pictured Wordle.

use std::path::Path;

use miette::{Diagnostic, miette};

use super::failure::{Failure, Outcome};
use super::narrate;
use super::output::note;
use crate::engine::PlayError;
use crate::games::{strands, wordle};
use crate::screen::Shown;
use crate::services::nyt::{self, BeePuzzle, BoxPuzzle, Edition, Published, StrandsPuzzle};
use crate::vision::readers::any::{self, Finding};
use crate::vision::readers::wordle::can_read;
use crate::vision::{self, ReadError, Reading};
use crate::words::Lexicon;

/// A puzzle that can be read off its game's screen.
pub trait Pictured: Published {
    fn from_shown(shown: &Shown) -> Result<Self, String> {
        Self::from_text(&String::from_iter(&shown.letters))
    }
}

impl Pictured for BeePuzzle {}

impl Pictured for BoxPuzzle {}

impl Pictured for StrandsPuzzle {
    fn from_shown(shown: &Shown) -> Result<Self, String> {
        let count = strands::progress(shown).map(|progress| progress.total);
        Ok(Self { board: strands::grid(shown), clue: strands::clue(shown), count, official: None })
    }
}

/// `argument` is a screenshot, a photo, or whatever [`nyt::load`] takes.
pub fn load<T: Pictured>(argument: &str) -> Outcome<Edition<T>> {
    let path = Path::new(argument.trim());
    if !vision::is_picture(path) {
        return Ok(nyt::load(argument)?);
    }
    let named = |error: &dyn Diagnostic| {
        let help = error.help().map(|help| help.to_string()).unwrap_or_default();
        miette!(help = help, "{}: {error}", path.display())
    };
    let picture = vision::open_picture(path).map_err(|error| Failure::wrong_call(named(&error)))?;
    let view = match any::search(&picture, Some(T::SERIES.game), &Lexicon::builtin()) {
        Finding::Cells(view) => view,
        Finding::Wordle(_) => Err(ReadError::OtherGame(wordle::KIND.title)),
    };
    let view = view.map_err(|error| match error {
        ReadError::OtherGame(_) => Failure::wrong_call(named(&error)),
        _ => Failure::failed(named(&error)),
    })?;
    let puzzle = T::from_shown(&view.shown)
        .map_err(|reason| Failure::failed(miette!("{}: {reason}", path.display())))?;
    Ok(Edition { puzzle, date: None })
}

/// The board of Wordle in a screenshot or a photo, which is shown so that it can be checked.
pub fn read_board(path: &Path, lexicon: &Lexicon) -> Outcome<Reading> {
    if !can_read(lexicon) {
        return Err(Failure::wrong_call(PlayError::Unreadable));
    }
    let picture = vision::open_picture(path).map_err(Failure::wrong_call)?;
    let reading = vision::read(&picture, lexicon).map_err(Failure::failed)?;
    let rows = &reading.rows;
    note!(
        "{}\n",
        if rows.is_empty() { "The board is empty.".into() } else { narrate::board(rows) }
    );
    Ok(reading)
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, RgbImage};

    use super::*;
    use crate::sim::apps::{BeeApp, BoxApp, StrandsApp, WordleApp, screenshot};

    fn load_from<T: Pictured>(picture: &RgbImage) -> Result<T, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        picture.save_with_format(file.path(), ImageFormat::Png).unwrap();
        let edition = load(file.path().to_str().unwrap());
        edition.map(|edition| edition.puzzle).map_err(|failure| failure.message().unwrap())
    }

    fn letters(text: &str) -> Vec<char> {
        text.chars().collect()
    }

    #[test]
    fn a_picture_gives_its_puzzle_whatever_the_file_is_called() {
        let hive = screenshot(BeeApp::new(&letters("lemonik"), [].into_iter()));
        assert_eq!(load_from::<BeePuzzle>(&hive).unwrap().hive.to_string(), "lemonik");
        let square = screenshot(BoxApp::new(&letters("taieronslcdu"), [].into_iter()));
        assert_eq!(load_from::<BoxPuzzle>(&square).unwrap().sides.to_string(), "tai-ero-nsl-cdu");

        let (puzzle, official) = strands::fruit();
        let grid = puzzle.board.letters().to_vec();
        let app = StrandsApp::new(grid, 6, official).with_clue("Fresh from the market");
        let read = load_from::<StrandsPuzzle>(&screenshot(app)).unwrap();
        assert_eq!((read.board, read.count), (puzzle.board, Some(puzzle.count)));
        assert_eq!(read.clue.as_deref(), Some("fresh from the market"));
    }

    #[test]
    fn a_picture_of_another_game_says_which() {
        let hive = screenshot(BeeApp::new(&letters("lemonik"), [].into_iter()));
        assert!(load_from::<BoxPuzzle>(&hive).unwrap_err().contains("Spelling Bee"));
        let wordle = screenshot(WordleApp::new("pilot".parse().unwrap()));
        assert!(load_from::<BeePuzzle>(&wordle).unwrap_err().contains("Wordle"));
        assert!(load_from::<BeePuzzle>(&RgbImage::new(1, 1)).unwrap_err().contains("no board"));
    }

    #[test]
    fn rows_that_begin_like_a_picture_are_still_text() {
        for first_row in ["RIFFLE", "BMXERS", "GIFTED"] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(file.path(), format!("{first_row}\nABCDEF\nGHIJKL\n")).unwrap();
            let edition = load::<StrandsPuzzle>(file.path().to_str().unwrap()).unwrap();
            assert_eq!(edition.puzzle.board.size(), [3, 6]);
        }
    }
}
