//! What is known of a page beyond what one picture shows.

use std::sync::Arc;

use crate::games::wordle::keyboard;
use crate::geometry::{Frame, Homography, Screen};
use crate::screen::Layout;
use crate::vision::Colour;
use crate::vision::shapes::grid::GridSize;
use crate::words::Lexicon;

#[derive(Debug, Clone)]
pub struct Known {
    /// The letters that its tiles may show.
    pub alphabet: Vec<char>,
    pub keyboard: Arc<Layout>,
    /// About where a camera should see that.
    pub keyboard_place: Option<Homography<Screen, Frame>>,
    /// Rows may yet turn out to have been hidden.
    pub size: Option<GridSize>,
    /// A screenshot's pixels to each of its layout's. A camera has none.
    pub density: Option<f64>,
    /// That of a tile which has been typed in, and not scored.
    pub typed_fill: Option<Colour>,
    /// So many rows from the top are scored, though their absent letters look as if only typed.
    pub bare_rows: usize,
}

impl Known {
    pub fn of(lexicon: &Lexicon) -> Self {
        let (keyboard_place, size, density, typed_fill, bare_rows) = Default::default();
        let (alphabet, keyboard) = (lexicon.alphabet(), keyboard::layout().into());
        Self { alphabet, keyboard, keyboard_place, size, density, typed_fill, bare_rows }
    }
}
