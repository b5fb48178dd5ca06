//! Follows one board through a camera's frames, searching only when it may have moved.

use image::RgbImage;

use super::known::Known;
use super::search::{SearchResult, search_keys, search_page};
use super::view::{Seen, View};
use crate::geometry::{Point, Screen};
use crate::screen::Layout;
use crate::vision::shapes::grid::GridSize;
use crate::vision::{ReadError, Reader, Sighting};
use crate::words::Lexicon;

/// Anywhere that a tablet can put the board above its keyboard.
const ANYWHERE: [(f64, f64); 4] =
    [(-175.0, -950.0), (175.0, -950.0), (175.0, -110.0), (-175.0, -110.0)];

#[derive(Debug, Clone)]
pub struct Tracker {
    pub lexicon: Lexicon,
    pub known: Known,
    last: Option<View>,
    /// The board's corners, from the last frame that showed the keyboard too.
    region: [Point<Screen>; 4],
    is_in_doubt: bool,
}

impl Tracker {
    pub fn new(lexicon: Lexicon) -> Self {
        let region = ANYWHERE.map(|(x, y)| Point::new(x, y));
        Self { known: Known::of(&lexicon), lexicon, last: None, region, is_in_doubt: false }
    }

    /// For screenshots, in which what looks like glare is a dialog.
    #[cfg(feature = "browser")]
    pub fn on_screen(lexicon: Lexicon, density: f64) -> Self {
        let mut tracker = Self::new(lexicon);
        tracker.known.density = Some(density);
        tracker
    }

    /// From now on it seeks this keyboard, and reads any of its letters on the board.
    pub fn expect_keys(&mut self, layout: &Layout) {
        if *self.known.keyboard != *layout {
            self.known.keyboard = layout.clone().into();
            self.known.alphabet.extend(layout.letters());
            self.last = None;
        }
    }

    /// From now on it seeks a board of this size, and knows words of its width.
    pub fn expect_board(&mut self, columns: usize, rows: usize) {
        self.known.size = Some(GridSize { columns: columns as i32, rows: rows as i32 });
        if columns != self.lexicon.word_length()
            && let Some(lexicon) = self.lexicon.for_length(columns)
        {
            self.lexicon = lexicon.clone();
        }
    }

    /// Another game may be open by now.
    pub fn forget_board(&mut self) {
        (self.known.size, self.known.bare_rows) = (None, 0);
    }

    /// The letters that fill a row.
    pub fn columns(&self) -> usize {
        self.lexicon.word_length()
    }

    /// Whether its keys are known not to be where they should.
    pub fn misses_keys(&self, frame: &RgbImage) -> bool {
        self.known.keyboard_place.is_some() && search_keys(frame, &self.known).is_none()
    }

    pub fn search(&self, frame: &RgbImage) -> SearchResult {
        search_page(frame, &self.known, &self.lexicon)
    }
}

impl Reader for Tracker {
    type View = View;

    fn view(&mut self, frame: &RgbImage) -> Result<View, ReadError> {
        let is_in_doubt = std::mem::take(&mut self.is_in_doubt);
        let look_again =
            |last: &View| View::look(frame, last.shape, last.keyboard.clone(), &self.known);
        let is_screenshot = self.known.density.is_some();
        let in_place =
            self.last.as_ref().map(look_again).filter(|it| is_screenshot || is_upright(it));
        if let Some(view) = in_place.as_ref().filter(|view| view.is_framed() && !is_in_doubt) {
            return Ok(view.clone().with_blanks_as_empty());
        }
        // With a whole side hidden, a search cannot tell which tiles it sees, unless letters say.
        let SearchResult { view: found, reading, shows_keys } = self.search(frame);
        let found =
            found.filter(|view| view.is_framed() || begins_with_a_guess(view, &self.lexicon));
        let in_place = in_place.filter(|view| view.visible_tiles() >= view.columns());
        let merit = |view: &View| (view.count(Seen::has_letter), view.visible_tiles());
        let Some(view) = in_place.into_iter().chain(found).max_by_key(merit) else {
            // Any white page can be as bright, so it takes the keys to show that the game is there.
            let is_washed_out = || !is_screenshot && shows_keys && is_bleached(frame);
            return Err(match reading.err().unwrap_or(ReadError::NoBoard) {
                ReadError::Partial | ReadError::Covered if is_washed_out() => ReadError::Glare,
                error => error,
            });
        };
        if let Some(back) = view.keyboard.as_ref().and_then(|keyboard| keyboard.map.inverse()) {
            self.region = view.outline().map(|corner| back.apply(corner));
        }
        Ok(self.last.insert(view).clone().with_blanks_as_empty())
    }

    fn doubt(&mut self) {
        self.is_in_doubt = true;
    }

    fn afresh(&self) -> Self {
        Self { known: self.known.clone(), ..Self::new(self.lexicon.clone()) }
    }

    fn legibility(&self, frame: &RgbImage, view: &View) -> f32 {
        view.legibility(frame, &self.lexicon)
    }

    fn region(&self) -> [Point<Screen>; 4] {
        self.region
    }

    fn locate(&self, frame: &RgbImage) -> Option<Sighting> {
        let sighting = self.search(frame).view.and_then(|view| view.sighting(frame));
        sighting.or_else(|| self.last.is_none().then(|| search_keys(frame, &self.known))?)
    }
}

/// Whether a good part of the frame is beyond the camera's range.
fn is_bleached(frame: &RgbImage) -> bool {
    100 * frame.pixels().filter(|pixel| pixel.0.iter().all(|&level| level >= 245)).count()
        > frame.pixels().len()
}

/// A few keys of the keyboard can pass for a scored row, but they spell no word.
fn begins_with_a_guess(view: &View, lexicon: &Lexicon) -> bool {
    match view.first_guess() {
        Some(text) => view.is_guess(&text, lexicon),
        None => {
            view.columns() == lexicon.word_length() && view.tiles[0].iter().all(Seen::has_letter)
        }
    }
}

/// An empty board looks the same upside down, until letters show at its wrong end.
fn is_upright(view: &View) -> bool {
    let tiles = view.tiles.concat();
    // One is allowed, since a tile that is seen edge-on can pass for an empty one.
    let last_letter = tiles.iter().rposition(Seen::has_letter);
    tiles[..last_letter.unwrap_or(0)].iter().filter(|tile| matches!(tile, Seen::Empty)).count() <= 1
}
